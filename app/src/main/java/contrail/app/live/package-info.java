/** Running JVMs and growing files in the window: finding them, asking what to do, and keeping a recording up to date. */
@NullMarked
package contrail.app.live;

import org.jspecify.annotations.NullMarked;
