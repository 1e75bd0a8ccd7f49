package io.github.approvalfsm.benchmarks;

import static io.github.approvalfsm.fleet.Conditions.Kind.DECLARED;
import static io.github.approvalfsm.fleet.Conditions.Kind.RETRYING;
import static io.github.approvalfsm.fleet.Conditions.Kind.UNDECLARED;

import io.github.approvalfsm.fleet.Cases;
import io.github.approvalfsm.fleet.Conditions;
import java.util.List;
import java.util.function.Function;

/** The fleet simulation's cases, on virtual time. Every run gives the same figures. */
final class FleetTable {
    private static final String NO_FLOOR = "-";

    private FleetTable() {}

    static List<Row> measure() {
        Conditions library = Conditions.usual(DECLARED, false);
        Conditions undeclared = Conditions.usual(UNDECLARED, false);
        return List.of(
                compare(
                        "150 runs ask at once in one chat",
                        Floors.burstInOneChat(150),
                        library,
                        bot -> burst(bot, 150, 1)),
                compare(
                        "The same in a topic group, each run in a topic of its own",
                        Floors.burstInOneChat(150),
                        library.inTopics(),
                        bot -> burst(bot, 150, 1)),
                compare(
                        "Longest wait for a card in another chat, beside a burst of 200",
                        Row.seconds(0),
                        library,
                        bot -> Row.seconds(Cases.waitBesideBurst(bot, 200, true))),
                compare(
                        "The same, if calls that a chat refuses do not count for the app",
                        Row.seconds(0),
                        library,
                        bot -> Row.seconds(Cases.waitBesideBurst(bot, 200, false))),
                compare(
                        "2,000 runs ask at once in 2,000 chats",
                        Floors.burstInManyChats(2_000),
                        library,
                        bot -> burst(bot, 2_000, 2_000)),
                compare("300 approvals a minute, and a 2-minute outage", NO_FLOOR, library, FleetTable::shortOutage),
                compare("The same, with no limits declared", NO_FLOOR, undeclared, FleetTable::shortOutage),
                compare("120 approvals a minute, and an 8-minute outage", NO_FLOOR, library, FleetTable::longOutage),
                compare("The same, with no limits declared", NO_FLOOR, undeclared, FleetTable::longOutage),
                compare("`close()` with 500 live cards", Floors.shutdown(500), library, FleetTable::shutdown),
                Row.comparison(
                        "100 calls that a grant covers",
                        Row.VIRTUAL,
                        Row.writes(0),
                        Row.writes(Cases.writesUnderGrant(library, 100)),
                        Row.NO_GRANTS));
    }

    private static Row compare(String name, String floor, Conditions library, Function<Conditions, String> measure) {
        return Row.comparison(
                name, Row.VIRTUAL, floor, measure.apply(library), measure.apply(Conditions.usual(RETRYING, false)));
    }

    private static String burst(Conditions bot, int runs, int chats) {
        Cases.Burst burst = Cases.burst(bot, runs, chats);
        return Row.burst(burst.sends(), burst.lastCardAfter());
    }

    private static String shortOutage(Conditions bot) {
        Cases.Outage outage = Cases.outage(bot, 300, 200, 2, false);
        return Row.text(
                "%s; 5 minutes later %,d refused, result in %s at p95",
                calls(outage), outage.refusedLater(), Row.seconds(outage.resultP95()));
    }

    private static String longOutage(Conditions bot) {
        Cases.Outage outage = Cases.outage(bot, 120, 200, 8, false);
        return Row.text(
                "%s; %,d never had a card, %,d keep their buttons",
                calls(outage), outage.neverShown(), outage.cardsWithButtons());
    }

    private static String calls(Cases.Outage outage) {
        return Row.text(
                "%,d calls during it, %,d refused after it, caught up in %s",
                outage.callsDuring(), outage.refused(), Row.seconds(outage.caughtUpAfter()));
    }

    private static String shutdown(Conditions bot) {
        Cases.Shutdown shutdown = Cases.shutdown(bot, 500);
        return Row.shutdown(shutdown.refused(), shutdown.cardsWithButtons());
    }
}
