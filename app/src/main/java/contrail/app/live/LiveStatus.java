package contrail.app.live;

/** What the header says about a live recording. */
public enum LiveStatus {
    LIVE("Live"),
    PAUSED("Paused"),
    SILENT("No data"),
    ENDED("Ended");

    private final String label;

    LiveStatus(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }
}
