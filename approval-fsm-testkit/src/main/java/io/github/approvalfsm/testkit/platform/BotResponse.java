package io.github.approvalfsm.testkit.platform;

/** What a bot's endpoint sent back. */
public record BotResponse(int status, String body) {}
