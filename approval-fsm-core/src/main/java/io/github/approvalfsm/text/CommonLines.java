package io.github.approvalfsm.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the lines that two texts keep in common, by Myers' search for the fewest edits. The search has a budget. Once
 * that is spent, only the texts' equal start and end count as common, so the diff is longer but still true.
 */
final class CommonLines {
    private static final int MOST_EDITS = 1500;
    private static final int MOST_STEPS = 20_000_000;

    /** The n-th line that is set here equals the n-th line that is set in {@link #inAfter}. */
    final BitSet inBefore = new BitSet();

    final BitSet inAfter = new BitSet();

    CommonLines(List<String> before, List<String> after) {
        Map<String, Integer> numbers = new HashMap<>();
        int[] old = numbered(before, numbers);
        int[] fresh = numbered(after, numbers);
        int start = 0;
        while (start < old.length && start < fresh.length && old[start] == fresh[start]) {
            keep(start, start);
            start++;
        }
        int oldEnd = old.length;
        int freshEnd = fresh.length;
        while (oldEnd > start && freshEnd > start && old[oldEnd - 1] == fresh[freshEnd - 1]) {
            keep(--oldEnd, --freshEnd);
        }
        search(old, alsoIn(fresh, old, start, oldEnd), fresh, alsoIn(old, fresh, start, freshEnd));
    }

    private static int[] numbered(List<String> lines, Map<String, Integer> numbers) {
        return lines.stream()
                .mapToInt(line -> numbers.computeIfAbsent(line, unseen -> numbers.size()))
                .toArray();
    }

    /** A line that the other text lacks is surely changed, so the search need not spend its budget on it. */
    private static int[] alsoIn(int[] other, int[] lines, int start, int end) {
        BitSet present = new BitSet();
        Arrays.stream(other).forEach(present::set);
        return IntStream.range(start, end).filter(at -> present.get(lines[at])).toArray();
    }

    /**
     * Compares the lines at the given places. Round n tries n edits. For each number of them that are removals, it
     * notes how many old lines can be passed.
     */
    private void search(int[] old, int[] oldPlaces, int[] fresh, int[] freshPlaces) {
        List<int[]> rounds = new ArrayList<>();
        int steps = 0;
        for (int edits = 0; edits <= MOST_EDITS; edits++) {
            int[] reach = new int[edits + 1];
            rounds.add(reach);
            for (int removals = 0; removals <= edits; removals++) {
                int x = startOf(rounds, edits, removals);
                int y = x + edits - 2 * removals;
                while (x < oldPlaces.length && y < freshPlaces.length && old[oldPlaces[x]] == fresh[freshPlaces[y]]) {
                    x++;
                    y++;
                    steps++;
                }
                reach[removals] = x;
                if (x >= oldPlaces.length && y >= freshPlaces.length) {
                    walkBack(rounds, removals, oldPlaces, freshPlaces);
                    return;
                } else if (steps > MOST_STEPS) {
                    return;
                }
            }
        }
    }

    private void walkBack(List<int[]> rounds, int allRemovals, int[] oldPlaces, int[] freshPlaces) {
        int removals = allRemovals;
        for (int edits = rounds.size() - 1; edits >= 0; edits--) {
            for (int x = startOf(rounds, edits, removals); x < rounds.get(edits)[removals]; x++) {
                keep(oldPlaces[x], freshPlaces[x + edits - 2 * removals]);
            }
            removals -= edits > 0 && endsInRemoval(rounds.get(edits - 1), removals) ? 1 : 0;
        }
    }

    /** Returns how many old lines are passed just after the last of these edits. */
    private static int startOf(List<int[]> rounds, int edits, int removals) {
        if (edits == 0) {
            return 0;
        }
        int[] earlier = rounds.get(edits - 1);
        return endsInRemoval(earlier, removals) ? earlier[removals - 1] + 1 : earlier[removals];
    }

    private static boolean endsInRemoval(int[] earlier, int removals) {
        return removals == earlier.length || (removals > 0 && earlier[removals - 1] >= earlier[removals]);
    }

    private void keep(int oldLine, int freshLine) {
        inBefore.set(oldLine);
        inAfter.set(freshLine);
    }
}
