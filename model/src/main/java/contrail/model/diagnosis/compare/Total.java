package contrail.model.diagnosis.compare;

/**
 * The sum of a sampled topic.
 *
 * @param chance that two runs of one program differ by as much
 */
record Total(Change change, double chance) {
    /** A method must account for this much of the sum's change to borrow from its evidence. */
    private static final double LEAST_PART = 0.4;

    private static final double WEAKEST_HINT = 0.25;

    /**
     * A method's share and the sum are measured apart, so where they agree, two hints may make a proof. This is Fisher's method.
     *
     * @param chanceOfShare that the method's share differs by as much
     * @param effect what the method adds to the sum, as a share of it
     */
    double chanceTogether(double chanceOfShare, double effect) {
        if (chanceOfShare > WEAKEST_HINT || chance > WEAKEST_HINT || !(effect / change.relative() >= LEAST_PART)) {
            return chanceOfShare;
        }
        double product = Math.max(Double.MIN_NORMAL, chanceOfShare * chance);
        return Math.min(chanceOfShare, product * (1 - Math.log(product)));
    }
}
