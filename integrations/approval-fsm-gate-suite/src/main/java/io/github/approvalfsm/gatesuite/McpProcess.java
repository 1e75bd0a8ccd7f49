package io.github.approvalfsm.gatesuite;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Tells a framework's MCP client how to start the server, and tells a test what the server was sent. */
public final class McpProcess {
    private static final Path JOURNAL = newJournal();

    private McpProcess() {}

    public static String program() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public static List<String> arguments() {
        try (InputStream list = McpProcess.class.getResourceAsStream("/mcp-server.classpath")) {
            Path own = Path.of(McpProcess.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            String libraries = new String(Objects.requireNonNull(list).readAllBytes(), StandardCharsets.UTF_8);
            return List.of(
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    own + File.pathSeparator + libraries,
                    McpProcess.class.getPackageName() + ".ClusterServer",
                    JOURNAL.toString());
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the arguments of each call since the last time, and the keys of its {@code _meta} if it had any. */
    public static List<String> takeCalls() {
        try {
            List<String> calls = Files.readAllLines(JOURNAL);
            Files.writeString(JOURNAL, "");
            return calls;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path newJournal() {
        try {
            Path file = Files.createTempFile("mcp-calls", ".txt");
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
