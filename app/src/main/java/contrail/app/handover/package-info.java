/** Lets a second start of Contrail give its files to the window that is running. */
@NullMarked
package contrail.app.handover;

import org.jspecify.annotations.NullMarked;
