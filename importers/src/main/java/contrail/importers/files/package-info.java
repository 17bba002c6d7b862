/** Turns what the user hands over (folders, archives, compressed files) into plain files, without touching the originals. */
@NullMarked
package contrail.importers.files;

import org.jspecify.annotations.NullMarked;
