/** Pictures as lists of shapes, and the surfaces that show them: the screen, PNG and SVG. Only the canvas needs JavaFX. */
@NullMarked
package contrail.views.draw;

import org.jspecify.annotations.NullMarked;
