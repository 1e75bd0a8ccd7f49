package io.github.approvalfsm.acp;

import io.github.approvalfsm.gate.Commands;
import io.github.approvalfsm.gate.ToolCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Conditions for a coding agent's policy, as in {@code allowIf("execute", runs("git status"))}. They are false for
 * whatever they cannot be sure of, so use them to allow a call or to offer a grant, and never to deny.
 *
 * <p>Both hold only inside the agent's own folder, and never for a path with {@code ..} or a symbolic link below that
 * folder. They look at the disk when the agent asks, on the thread that applies the policy. Edits and a build together
 * allow any code, since the build runs what was edited.
 */
public final class CodingRules {
    /**
     * A name that may not lead where it seems to. Before an agent opens a path, it may expand a {@code ~}, trim spaces,
     * remove backslashes, or take it for a URL.
     */
    private static final Pattern UNCERTAIN_NAME = Pattern.compile("^\\.\\.$|^[~\\p{Z}]|\\p{Z}$|[\\\\:\\p{C}]");

    /** What agents send beside any command. Another argument, such as an environment, may change what the line does. */
    private static final Set<String> USUAL_ARGUMENTS =
            Set.of("command", "description", "timeout", "cwd", "directory", "workdir");

    /** The audit trail names a condition by its text. */
    private record Condition(String text, Predicate<ToolCall> check) implements Predicate<ToolCall> {
        @Override
        public boolean test(ToolCall call) {
            return check.test(call);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private CodingRules() {}

    /**
     * Holds for an {@code execute} call whose line the patterns {@linkplain Commands cover}, and which starts inside the
     * agent's folder. The line may begin with {@code cd}, a folder inside and {@code &&}. It never holds if the agent
     * does not report where a command starts, or if the call asks for more than the line, such as an environment or the
     * background. The program's own arguments are not checked, so {@code cat *} reads any file.
     *
     * @throws IllegalArgumentException if {@link Commands#of} refuses the patterns
     */
    public static Predicate<ToolCall> runs(String... patterns) {
        Commands commands = Commands.of(patterns);
        return new Condition("runs(" + commands + ")", call -> {
            if (!call.tool().equals("execute") || asksForMore(call)) {
                return false;
            }
            String start = call.argument(Action.COMMAND_FOLDER);
            return isFolderInside(call, start, "")
                    && commands.covers(call.argument("command"), next -> isFolderInside(call, start, next));
        });
    }

    /**
     * Holds for an {@code edit}, {@code delete} or {@code move} call that concerns at least one file, and only files
     * under these paths. Both ends of a move must be there. It never holds for a whole folder, or where a name below the
     * agent's folder starts with a dot, as {@code .git} and {@code .env} do.
     *
     * @param paths folders or files, relative to the agent's folder; {@code "."} is all of it
     * @throws IllegalArgumentException if there is no path, or if one could never be covered
     */
    public static Predicate<ToolCall> edits(String... paths) {
        if (paths.length == 0) {
            throw new IllegalArgumentException("there is no path; give at least one, such as \"src\"");
        }
        List<Path> places = Stream.of(paths).map(CodingRules::checked).toList();
        String text = Stream.of(paths).collect(Collectors.joining("\", \"", "edits(\"", "\")"));
        return new Condition(
                text,
                call -> List.of("edit", "delete", "move").contains(call.tool())
                        && call.arguments().get(Action.PATHS) instanceof List<?> files
                        && files.size() >= (call.tool().equals("move") ? 2 : 1)
                        && files.stream().allMatch(file -> isFileUnder(places, call, String.valueOf(file))));
    }

    private static Path checked(String written) {
        String text = Objects.requireNonNull(written, "a path is null").strip();
        Path path = Path.of(text);
        if (text.isEmpty()
                || text.contains("*")
                || path.isAbsolute()
                || isUncertain(path)
                || isHidden(path.normalize())) {
            throw new IllegalArgumentException("\"" + written + "\" can never be covered. Name a folder or a file"
                    + " relative to the agent's folder, such as \"src\" or \".\", with no wildcard, no \"..\" and no name"
                    + " that starts with a dot");
        }
        return path.normalize();
    }

    private static boolean asksForMore(ToolCall call) {
        return call.arguments().keySet().stream()
                .filter(name -> !USUAL_ARGUMENTS.contains(name) && !Action.OWN_ARGUMENTS.contains(name))
                .map(call::argument)
                .anyMatch(value -> !value.isEmpty() && !value.equals("false"));
    }

    private static boolean isFolderInside(ToolCall call, String start, String next) {
        return Place.of(call, start, next)
                .filter(place -> Files.isDirectory(place.real()))
                .isPresent();
    }

    private static boolean isFileUnder(List<Path> places, ToolCall call, String file) {
        return Place.of(call, file, "")
                .filter(place -> !isHidden(place.below())
                        && (Files.isRegularFile(place.real()) || Files.notExists(place.real()))
                        && places.stream().map(place.root()::resolve).anyMatch(place.real()::startsWith))
                .isPresent();
    }

    private static boolean isUncertain(Path path) {
        return namesOf(path).anyMatch(UNCERTAIN_NAME.asPredicate());
    }

    private static boolean isHidden(Path path) {
        return namesOf(path).anyMatch(name -> name.startsWith("."));
    }

    private static Stream<String> namesOf(Path path) {
        return StreamSupport.stream(path.spliterator(), false).map(Path::toString);
    }

    /**
     * A file or folder that is surely inside the agent's folder, though it may not exist yet.
     *
     * @param root the real path of the agent's folder
     */
    private record Place(Path root, Path below) {
        /** Finds where {@code next} leads from {@code start}, which must be absolute. */
        static Optional<Place> of(ToolCall call, String start, String next) {
            try {
                Path path = Path.of(start).resolve(next);
                Path folder = Path.of(call.argument(Action.FOLDER));
                Path root = folder.toRealPath();
                // The host may have named the folder through a link, and an agent reports either name.
                Path base = path.startsWith(folder) ? folder : root;
                if (!folder.isAbsolute() || !path.startsWith(base)) {
                    return Optional.empty();
                }
                Path below = path.equals(base) ? Path.of("") : path.subpath(base.getNameCount(), path.getNameCount());
                Place place = new Place(root, below.normalize());
                return isUncertain(below) || place.hasLink() ? Optional.empty() : Optional.of(place);
            } catch (IOException | InvalidPathException unknown) {
                return Optional.empty();
            }
        }

        Path real() {
            return root.resolve(below);
        }

        /** A new file is judged by the nearest folder that exists. A link that leads nowhere throws. */
        private boolean hasLink() throws IOException {
            Path existing = real();
            while (Files.notExists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
                existing = existing.getParent();
            }
            return !existing.toRealPath().equals(existing);
        }
    }
}
