package io.github.approvalfsm.machine.text;

import java.util.BitSet;

/** Spares ordinary text the full scan. It may pass harmless text on, but never holds back a credential. */
final class Sieve {
    /** The last three letters of each word that announces a credential. */
    private static final BitSet ENDINGS = new BitSet();

    static {
        Vocabulary.announcers().forEach(word -> ENDINGS.set(word.chars().reduce(0, Sieve::lastThree)));
    }

    private Sieve() {}

    static boolean mayHoldCredential(String text) {
        int run = 0;
        int ending = 0;
        boolean announced = false;
        boolean separated = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Shapes.isWordPart(c)) {
                if (++run == Shapes.LONG) {
                    return true;
                }
                boolean option = run == 2 && text.charAt(i - 1) == '-';
                ending = lastThree(ending, c);
                separated |= option;
                announced |= (option && c == 'u') || ENDINGS.get(ending);
            } else if (c == '@' || c == '密') {
                return true;
            } else {
                run = 0;
                separated |= c == '=' || c == ':' || c == '：' || c == '\\';
            }
        }
        return announced && separated;
    }

    /** Five bits a letter, which also drops its case. */
    private static int lastThree(int ending, int c) {
        return ((ending << 5) | (c & 31)) & 0x7FFF;
    }
}
