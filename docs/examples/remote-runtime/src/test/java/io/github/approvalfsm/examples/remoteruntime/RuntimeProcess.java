package io.github.approvalfsm.examples.remoteruntime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Starts, kills and watches a {@link RuntimeServer} in a second JVM. */
final class RuntimeProcess {
    private final Path directory;
    private int port;
    private Process process;

    RuntimeProcess(Path directory) {
        this.directory = directory;
    }

    /** The first start takes a free port, and later ones keep it. */
    void start() throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RuntimeServer.class.getName(),
                        Integer.toString(port),
                        directory.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        port = Integer.parseInt(process.inputReader(UTF_8).readLine());
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + port);
    }

    void become(RuntimeServer.Mood mood) throws IOException {
        Path whole = Files.writeString(directory.resolve("next"), mood.name());
        Files.move(whole, directory.resolve(RuntimeServer.MOOD), StandardCopyOption.ATOMIC_MOVE);
    }

    void clearJournals() throws IOException {
        Files.writeString(directory.resolve(RuntimeServer.HEARD), "");
        Files.writeString(directory.resolve(RuntimeServer.APPLIED), "");
    }

    /** Every call, as its key and its body. */
    List<String> heard() throws IOException {
        return Files.readAllLines(directory.resolve(RuntimeServer.HEARD));
    }

    List<String> applied() throws IOException {
        return Files.readAllLines(directory.resolve(RuntimeServer.APPLIED));
    }
}
