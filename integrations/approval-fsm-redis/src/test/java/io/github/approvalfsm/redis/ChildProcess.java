package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** A process that a test started, and may kill or freeze. */
abstract class ChildProcess {
    Process process;

    final void kill() throws InterruptedException {
        if (process != null) {
            process.destroyForcibly().waitFor();
        }
    }

    /** Its sockets stay open and take data, but nothing answers, as in a long pause or a partition. */
    final void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    final void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    private void signal(String name) throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
        assertThat(kill.waitFor()).as("kill -" + name).isZero();
    }
}
