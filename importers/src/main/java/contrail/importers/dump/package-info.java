/**
 * Thread dumps in files and in flight recordings. The parsers in {@code text}, {@code javacore} and {@code json} fill
 * the model in {@code listed}. Then {@code entries} settles states and owners, and {@code series} makes a recording of
 * the dumps of each run.
 */
@NullMarked
package contrail.importers.dump;

import org.jspecify.annotations.NullMarked;
