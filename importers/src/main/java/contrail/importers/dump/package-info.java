/**
 * Thread dumps in files and in flight recordings. A parser for each layout fills a {@code ListedDump}, in which
 * {@code DumpEntries} settles states and owners. {@code DumpSeries} then sorts the dumps of a load by run.
 */
@NullMarked
package contrail.importers.dump;

import org.jspecify.annotations.NullMarked;
