package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.pending;
import static io.github.approvalfsm.feishu.Views.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.testkit.FakeFeishu;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a bot in a JVM that has the module's required dependencies and nothing else. */
class WithoutSdkTest {
    private static final String MODULE = "io.github.approvalfsm.feishu";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBotSendsAndReceivesAndItsJvmEnds(boolean modular, @TempDir Path directory) throws Exception {
        String libraries = locationsOf(
                FeishuMessenger.class,
                Approvals.class,
                org.slf4j.Logger.class,
                ObjectMapper.class,
                com.fasterxml.jackson.core.JsonFactory.class,
                com.fasterxml.jackson.annotation.JsonProperty.class);
        String bot = locationsOf(Bot.class);
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(
                modular
                        ? List.of(
                                "-p",
                                libraries,
                                "--patch-module",
                                MODULE + "=" + bot,
                                "-m",
                                MODULE + "/" + Bot.class.getName())
                        : List.of("-cp", libraries + File.pathSeparator + bot, Bot.class.getName()));

        try (FakeFeishu feishu = FakeFeishu.start()) {
            command.addAll(List.of(feishu.baseUrl().toString(), feishu.appId(), feishu.appSecret()));
            Path output = directory.resolve("output");
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                assertThat(process.waitFor(60, TimeUnit.SECONDS))
                        .as("only daemon threads are left")
                        .isTrue();
            } finally {
                process.destroyForcibly();
            }
            assertThat(Files.readString(output)).contains("Allowed.", "modular=" + modular);
            assertThat(feishu.chat("oc_team").card().hasButtons()).isTrue();
        }
    }

    private static String locationsOf(Class<?>... classes) {
        return Arrays.stream(classes)
                .map(type -> Path.of(URI.create(type.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString()))
                        .toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    static final class Bot {
        private Bot() {}

        public static void main(String[] args) {
            FeishuMessenger messenger = FeishuMessenger.builder(args[1], args[2])
                    .baseUrl(URI.create(args[0]))
                    .build();
            reply(messenger.send("oc_team", "key", pending("ls")));
            FeishuCallbacks callbacks = FeishuCallbacks.builder(
                            click -> ClickResult.accepted(ClickResult.Progress.DECIDED))
                    .verificationToken(Payloads.TOKEN)
                    .build();
            System.out.println(Json.text(
                    Json.read(callbacks
                            .handle(Map.of(), Payloads.allow().getBytes(UTF_8))
                            .body()),
                    "/toast/content"));
            System.out.println("modular=" + Bot.class.getModule().isNamed());
        }
    }
}
