package io.github.approvalfsm.examples.demo;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Chooses each click: as typed while there is input, and from a script after that. */
final class Player {
    private static final String PROMPT = "> ";
    private static final Set<String> QUIT = Set.of("quit", "q", "exit", "退出");
    private static final String HELP = """
              allow, reject [reason]   click as the person whom the card asks (or a, r, 允许, 拒绝)
              old allow, #1 reject     click the last request's card, or any card by its number
              bob allow                click as someone who may not approve
              stop, bob stop           press Stop on the task card (or 停止)
              auto, quit               let the demo play by itself, or end the run
            """;

    private final BufferedReader keyboard;
    private final PrintWriter out;
    private final Duration doubleTapWindow;
    private boolean automatic;
    private boolean helped;
    private boolean clickedLate;

    Player(BufferedReader keyboard, PrintWriter out, Duration doubleTapWindow) {
        this.keyboard = keyboard;
        this.out = out;
        this.doubleTapWindow = doubleTapWindow;
    }

    /** The click for a card that shows this request; empty to quit. */
    Optional<Command> next(String requestId) throws IOException, InterruptedException {
        if (requestId.equals(Agent.QUESTION) && !automatic) {
            out.println("Type an option's number, your own words, or decline.");
        }
        while (true) {
            Optional<String> line = automatic ? Optional.of(scripted(requestId)) : typed();
            if (line.filter(text -> QUIT.contains(Command.fold(text))).isPresent()) {
                return Optional.empty();
            }
            Optional<Command> command =
                    line.flatMap(requestId.equals(Agent.QUESTION) ? Command::answering : Command::parse);
            if (command.isPresent()) {
                return command;
            }
            line.filter(text -> !text.isBlank()).ifPresent(text -> {
                out.println("That clicked nothing. You can type:");
                helped = false;
            });
        }
    }

    void playByItself() {
        automatic = true;
    }

    private Optional<String> typed() throws IOException {
        if (!helped) {
            HELP.lines().forEach(out::println);
            helped = true;
        }
        out.print(PROMPT);
        out.flush();
        String line = keyboard.readLine();
        if (line == null) {
            out.println();
        }
        automatic = line == null || Command.fold(line).equals("auto");
        return automatic ? Optional.empty() : Optional.ofNullable(line);
    }

    private String scripted(String requestId) throws InterruptedException {
        String line = requestId.equals(Agent.QUESTION) ? "2" : "allow";
        Duration pause = doubleTapWindow.dividedBy(3);
        if (requestId.equals(Agent.RISKY_REQUEST)) {
            line = clickedLate ? "reject never force-push to main" : "old allow";
            // Straight after the late click, this one would be refused as a double tap.
            pause = clickedLate ? doubleTapWindow : pause;
            clickedLate = true;
        }
        Thread.sleep(pause.toMillis());
        out.println(PROMPT + line);
        return line;
    }
}
