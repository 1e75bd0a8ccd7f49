package consumer;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

@Component
class MyTools {
    final List<String> deployed = new CopyOnWriteArrayList<>();

    @Tool(description = "Deploys a version to an environment")
    String deploy(String environment, String version) {
        deployed.add(version);
        return environment + " now runs **" + version + "**";
    }
}
