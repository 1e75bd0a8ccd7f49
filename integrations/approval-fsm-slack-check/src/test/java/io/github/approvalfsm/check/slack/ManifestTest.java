package io.github.approvalfsm.check.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.slack.api.SlackConfig;
import com.slack.api.model.manifest.AppManifest;
import com.slack.api.util.json.GsonFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ManifestTest {
    @Test
    void slacksOwnSdkKnowsEveryFieldAndPeopleCanClickAndWrite() throws IOException {
        SlackConfig strict = new SlackConfig();
        strict.setFailOnUnknownProperties(true);

        AppManifest manifest = GsonFactory.createSnakeCase(strict)
                .fromJson(Files.readString(Path.of("../../docs/slack-manifest.json")), AppManifest.class);

        assertThat(manifest.getSettings().getInteractivity().getIsEnabled()).isTrue();
        assertThat(manifest.getFeatures().getAppHome().getMessagesTabEnabled()).isTrue();
        assertThat(manifest.getFeatures().getAppHome().getMessagesTabReadOnlyEnabled())
                .isFalse();
    }
}
