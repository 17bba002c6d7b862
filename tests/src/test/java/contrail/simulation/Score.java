package contrail.simulation;

import java.util.List;

/** The mean shares of stalled time over some seeds. Each seed counts the same, however long its threads stalled. */
record Score(int seeds, double right, double wrong) {
    static Score of(List<Outcome> outcomes) {
        return new Score(
                outcomes.size(),
                outcomes.stream().mapToDouble(Outcome::right).average().orElse(0),
                outcomes.stream().mapToDouble(Outcome::wrong).average().orElse(0));
    }

    double silent() {
        return 1 - right - wrong;
    }

    double wrongOfBlamed() {
        return wrong == 0 ? 0 : wrong / (right + wrong);
    }
}
