package io.github.approvalfsm.testkit.slack;

import java.util.List;

/** Where the messages of one channel appear. */
public interface ChannelScreen {
    void show(Message message);

    void showEphemeral(String userId, Message message);

    void showFile(Message message, String name, String content);

    void notifyPeople(List<String> ids);

    void fetch(List<String> links);

    void remove(String ts);
}
