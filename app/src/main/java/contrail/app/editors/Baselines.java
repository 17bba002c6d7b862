package contrail.app.editors;

import contrail.app.recordings.OpenRecording;

/** What comparing needs beyond one recording's views. */
public interface Baselines {
    /** Asks for a file and reads it in the background. The action runs once it is the baseline. */
    void askForFile(OpenRecording open, Runnable onChosen);
}
