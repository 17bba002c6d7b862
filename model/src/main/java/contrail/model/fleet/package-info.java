/** A folder of Parquet files that holds the tables of many recordings, and that several processes may add to at once. */
@NullMarked
package contrail.model.fleet;

import org.jspecify.annotations.NullMarked;
