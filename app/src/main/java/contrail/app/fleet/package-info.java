/** Converts many recordings into one data set of Parquet files. */
@NullMarked
package contrail.app.fleet;

import org.jspecify.annotations.NullMarked;
