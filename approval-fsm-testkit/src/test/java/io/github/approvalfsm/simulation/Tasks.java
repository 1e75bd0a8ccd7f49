package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.CardView;
import java.util.List;

/** Agents that report progress, the task cards in the chats, and people who press Stop. */
final class Tasks {
    private static final String CARD = "/task";

    private final World world;
    private final Dice dice;

    Tasks(World world) {
        this.world = world;
        dice = world.dice;
    }

    static String cardIdOf(RunLife run) {
        return run.chat + CARD;
    }

    void act(RunLife run) {
        int roll = dice.below(100);
        if (roll < 60) {
            progress(run);
        } else if (roll < 80) {
            boolean allowed = dice.percent(60);
            if (run.handle.recordUnasked(
                    ApprovalRequest.builder(World.PRIVATE + "read")
                            .id("unasked")
                            .build(),
                    allowed,
                    "")) {
                run.task.unasked.add(allowed);
            }
        } else if (run.task.shown != null) {
            pressStop(run);
        }
    }

    private void progress(RunLife run) {
        String text = (dice.percent(world.conditions.refusedTexts()) ? Content.BANNED : "")
                + World.PRIVATE
                + "step"
                + run.task.progress.size();
        world.note(run, () -> "host reports the progress " + text);
        if (run.isOpen()) {
            run.task.progress.add(text);
        }
        run.handle.progress(text);
    }

    /** A person may be looking at an old picture, even one of a run whose key another run has by now. */
    private void pressStop(RunLife run) {
        Task task = run.task;
        Write seen = dice.percent(70) ? task.shown : task.writes.get(0);
        if (seen.view.ticket().isEmpty()) {
            return;
        }
        int who = dice.below(Panel.PEOPLE.size());
        Operator person = Operator.of(Panel.PEOPLE.get(who), Panel.ALIASES.get(who));
        List<RunLife> open =
                world.runs.stream().filter(each -> each.handle.isOpen()).toList();
        boolean mayBeUndone = seen == task.shown;
        task.pressedAt = world.now();

        ClickResult result = run.node.approvals.click(
                Click.of(seen.view.ticket().get(), dice.percent(85) ? cardIdOf(run) : null, person, new Click.Stop()));

        world.note(run, () -> person.id() + " presses Stop: " + result);
        task.stoppedBy = result.isAccepted() ? person : task.stoppedBy;
        new TaskJudge(world).judgePress(run, person, result, open);
        if (mayBeUndone && world.fault(world.conditions.undos())) {
            world.time.after(dice.between(0, 2_500), () -> show(seen, " is put back by the platform"));
        }
    }

    /** {@code target} is the address of a send, or the id of the card to update. */
    Write write(String target, String key, CardView view) {
        RunLife run = world.runs.stream()
                .filter(each -> target.equals(key == null ? cardIdOf(each) : each.chat))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("a task card outside its run's own address"));
        Write write = new Write(run, key, world.chats.chatAt(run.chat), view, world.now());
        run.task.writes.add(write);
        return write;
    }

    void land(Write write) {
        if (!write.isSend() || write.run.task.shown == null) {
            show(write, " lands");
        }
    }

    private void show(Write write, String how) {
        write.run.task.shown = write;
        world.note(write.run, () -> write + how);
    }

    /** Only a rate limit says anything about the platform, and so gives the engine a reason to hold other writes back. */
    void ended(Write write) {
        if (write.retryAfter > 0) {
            write.run.node.writes.add(write);
        } else if (write.isSend() && write.failure == null) {
            write.run.task.knownAt = Math.min(write.run.task.knownAt, world.now());
        }
    }
}
