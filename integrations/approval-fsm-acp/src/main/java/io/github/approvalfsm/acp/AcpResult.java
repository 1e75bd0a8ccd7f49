package io.github.approvalfsm.acp;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What came of one prompt.
 *
 * @param stop why the turn ended
 * @param agentText what the agent said, without its thoughts; of a longer text, the last million characters. It is
 *     untrusted, is not masked, and may be empty.
 * @param refusedCalls how many calls the agent asked about and was refused, whether by the policy, a person or an expiry
 * @param notices a sentence in English for each cause of a refusal that no card shows, and one if the agent
 *     finished without a word after a refusal
 */
public record AcpResult(Stop stop, String agentText, int refusedCalls, List<String> notices) {
    /** Copies the list. */
    public AcpResult {
        notices = List.copyOf(notices);
    }

    /** Why a turn ended. */
    public enum Stop {
        /** The agent ended it. That does not mean that all its requests were allowed. */
        FINISHED(""),
        /** The run or the agent was closed, the thread was interrupted, or the agent called the turn cancelled. */
        CANCELLED(""),
        /** The model refused to go on, or reached a limit of its own. */
        CUT_SHORT("The agent stopped early, because its model refused or reached a limit."),
        /** It took longer than {@link AcpAgent.Builder#turnTimeout}. */
        TIMED_OUT("The task was stopped, because it took too long."),
        /** The agent left the mode in which it asks. The next prompt switches it back. */
        LEFT_ASKING_MODE("The task was stopped, because the agent left the mode in which it asks for approval."),
        /** The agent edited, moved or deleted without approval, or ran a call that had not been allowed when it asked. */
        ACTED_WITHOUT_APPROVAL(
                "The task was stopped, because the agent acted without approval. Check what it changed.");

        private final String notice;

        Stop(String notice) {
            this.notice = notice;
        }

        String notice() {
            return notice;
        }
    }

    /**
     * Returns the reply for the chat: what the agent said, and then sentences in English on refused calls, and on a turn
     * that neither finished nor was cancelled. It may be empty.
     */
    public String text() {
        // A denied call has no card, and some agents end their turn at a refusal without a word.
        String refusals = switch (refusedCalls) {
            case 0 -> "";
            case 1 -> "One of the agent's calls was refused.";
            default -> refusedCalls + " of the agent's calls were refused.";
        };
        String ending = Stream.of(List.of(refusals), notices, List.of(stop.notice))
                .flatMap(List::stream)
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
        return (agentText + "\n\n" + ending).strip();
    }

    @Override
    public String toString() {
        return "AcpResult[" + stop + "]";
    }
}
