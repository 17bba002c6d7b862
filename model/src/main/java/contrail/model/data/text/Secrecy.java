package contrail.model.data.text;

/** How much of a recording's text is hidden. */
public enum Secrecy {
    /** In the window and the terminal: what looks like a secret. */
    MASKED,
    /** In the window: nothing. */
    REVEALED,
    /** In what is made to be handed on: all that is not known to be harmless. */
    HANDED_ON,
    /** In what is handed on: nothing, because the user asked so for this one file. */
    HANDED_ON_REVEALED;

    public static Secrecy ofExport(boolean reveal) {
        return reveal ? HANDED_ON_REVEALED : HANDED_ON;
    }

    public boolean reveals() {
        return this == REVEALED || this == HANDED_ON_REVEALED;
    }

    /** To reveal secrets in the window does not reveal them in what leaves it. */
    public Secrecy forExport() {
        return ofExport(this == HANDED_ON_REVEALED);
    }

    public String shown(String text) {
        if (reveals()) {
            return text;
        }
        return this == MASKED ? Secrets.mask(text) : HarmlessWords.of(text);
    }
}
