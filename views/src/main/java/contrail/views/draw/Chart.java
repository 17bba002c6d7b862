package contrail.views.draw;

import contrail.model.Scope;

/** A picture that is yet to be drawn. It is immutable, so any thread can draw it, at any size. */
public interface Chart {
    String title();

    /** What the picture covers, for the caption of an export. */
    Scope scope();

    /** Draws the picture with its legend. */
    void draw(Drawing drawing, Box box);
}
