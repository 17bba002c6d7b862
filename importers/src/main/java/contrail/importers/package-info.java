/** The importers' public face: recognises files by content, unpacks them, and hands them to the reader of their format. */
@NullMarked
package contrail.importers;

import org.jspecify.annotations.NullMarked;
