package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;

/** A person's ids all derive from one name, so a test need not register anybody. */
public final class PersonIds {
    static final String BOT = "ou_bot";

    private PersonIds() {}

    public static String nameOf(String id) {
        int at = id.indexOf('@');
        if (at >= 0) {
            return id.substring(0, at);
        }
        return id.startsWith("ou_") || id.startsWith("on_") ? id.substring(3) : id;
    }

    public static ObjectNode ids(String id, boolean withUserId) {
        String name = nameOf(id);
        ObjectNode ids = PlatformJson.object().put("open_id", "ou_" + name).put("union_id", "on_" + name);
        return withUserId ? ids.put("user_id", name) : ids;
    }
}
