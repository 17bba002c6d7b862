package contrail.model.data.text;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Field;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Hides what looks like a secret, and in doubt hides more. Masking takes linear time, and may be done twice. */
public final class Secrets {
    public static final String MASK = "••••••";

    /**
     * A value that is not shown in full unless the user reveals secrets.
     *
     * @param handedOn what is known to be harmless of it
     *
     */
    public record Secret(String value, String handedOn, Doubt doubt) {
        /** How far a text is in doubt. */
        public enum Doubt {
            /** It is surely a secret, and hidden in the window too. */
            SECRET,
            /** Only its harmless part is handed on. */
            UNKNOWN,
            /** The user gave it, and not the recording, as the name of an input. */
            USERS_OWN
        }

        public Secret(String value) {
            this(value, MASK, Doubt.SECRET);
        }

        public static Secret usersOwn(String value) {
            return new Secret(value, value, Doubt.USERS_OWN);
        }

        static Secret partly(String value, String handedOn) {
            return new Secret(value, handedOn, Doubt.UNKNOWN);
        }

        public String shown(Secrecy secrecy) {
            if (secrecy.reveals()) {
                return value;
            }
            return switch (doubt) {
                case SECRET -> MASK;
                case USERS_OWN -> mask(value);
                case UNKNOWN -> secrecy.shown(secrecy == Secrecy.HANDED_ON ? handedOn : value);
            };
        }

        /** This is what tables sort and filter by. */
        @Override
        public String toString() {
            return shown(Secrecy.MASKED);
        }
    }

    private Secrets() {}

    /**
     * For a command line, or any text that may quote one. An unquoted value runs to the end of its line, so a name is
     * masked before it is cut or put into a sentence.
     */
    public static String mask(String text) {
        return without(find(text), text);
    }

    static BitSet find(String text) {
        BitSet hidden = new BitSet();
        NamedSecrets.mark(text, hidden);
        if (text.indexOf('@') >= 0) {
            AddressSecrets.mark(text, hidden);
        }
        return hidden;
    }

    static String without(BitSet hidden, String text) {
        if (hidden.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int at = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(at)) {
            masked.append(text, at, start).append(MASK);
            at = hidden.nextClearBit(start);
        }
        return masked.append(text, at, text.length()).toString();
    }

    /** Whether the whole value of an event's field is private, as that of an environment variable or a field named token is. */
    public static boolean isSecret(EventRef event, Field field) {
        if (!field.name().equals("value")) {
            return !field.name().equals("key") && NamedSecrets.looksSecret(field.name());
        }
        return switch (event.table().type().privacy()) {
            case ORDINARY -> false;
            case ENVIRONMENT -> true;
            case KEY_AND_VALUE ->
                NamedSecrets.looksSecret(requireNonNullElse(event.table().text("key", event.row()), ""));
        };
    }

    /** Whether the value of a setting with this name is private. */
    public static boolean isSecretName(String name) {
        return NamedSecrets.looksSecret(name);
    }

    /** A number is private if its name ends like that of a secret, as sessionId does and keyLength does not. */
    public static boolean isSecretNumber(Field field) {
        String setting = field.name() + ": 1234567";
        return field.type() == Field.Type.INTEGER
                && !field.name().equals("key")
                && !mask(setting).equals(setting);
    }

    /** The value of a field that {@link #isSecretNumber}, or null if it is not recorded. */
    public static @Nullable Secret secretNumber(long value) {
        return value == Column.ABSENT ? null : new Secret(Long.toString(value));
    }
}
