package io.github.approvalfsm.examples.opsbot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.LeftCard;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The manual's recipe for a crash: keep the audit trail in a file, and end the cards that it leaves open at each start. */
record AuditFile(Path path) implements ApprovalListener {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public synchronized void onEvent(AuditEvent event) {
        try {
            // The line break comes first, so that a line which a crash has cut short spoils no other.
            Files.write(path, ("\n" + JSON.writeValueAsString(event.toMap())).getBytes(UTF_8), CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<CompletableFuture<LeftCard.Result>> endLeftCards(Approvals approvals) throws IOException {
        if (Files.notExists(path)) {
            return List.of();
        }
        try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8))) {
            var trail = lines.lines().flatMap(AuditFile::parse);
            return LeftCard.in(trail).stream().map(approvals::endLeftCard).toList();
        }
    }

    private static Stream<Map<String, Object>> parse(String line) {
        try {
            return Stream.of(JSON.readValue(line, new TypeReference<Map<String, Object>>() {}));
        } catch (JsonProcessingException cutShort) {
            return Stream.empty();
        }
    }
}
