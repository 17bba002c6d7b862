package contrail.model.diagnosis.compare;

import contrail.model.Scope;
import contrail.model.data.facts.Samples;

/**
 * The CPU time that a sample stands for on each side. Changes and tables both count by it.
 *
 * @param catchFactor how many times more of the CPU time the sampler caught after than before; 1 if it caught about as much
 */
public record SampleScale(double catchFactor, double shareBefore, double shareAfter) {
    /** The sampler misses more of one run than of another, as when it has to wait for a processor. Past this factor, that is corrected. */
    private static final double OTHER_CATCH = 1.2;

    static SampleScale of(Processor before, Processor after) {
        double factor = after.sampledShare() / before.sampledShare();
        boolean differs = factor > 0 && Double.isFinite(factor) && Math.max(factor, 1 / factor) > OTHER_CATCH;
        return new SampleScale(differs ? factor : 1, before.sampledShare(), after.sampledShare());
    }

    /** How many of the baseline's CPU samples make one of the other side; 1 if that is not known. */
    public static double samplesBeforePerSampleAfter(Scope before, Scope after) {
        Processor old = new Processor(new Side(before, Per.SECOND));
        Processor now = new Processor(new Side(after, Per.SECOND));
        double ratio = nanosPerSample(now, after) / nanosPerSample(old, before) / of(old, now).catchFactor;
        return ratio > 0 && Double.isFinite(ratio) ? ratio : 1;
    }

    /** The side whose sampler caught less is scaled up. */
    double factor(boolean isBefore) {
        return Math.max(1, isBefore ? catchFactor : 1 / catchFactor);
    }

    private static double nanosPerSample(Processor processor, Scope scope) {
        return scope.facts().samples(Samples.Kind.CPU).stream()
                .mapToDouble(processor::nanosPerSample)
                .findFirst()
                .orElse(0);
    }
}
