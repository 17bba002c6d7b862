package contrail.model.rules;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a constant as a parameter of a rule. The manual's table of thresholds is made from these. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Threshold {
    /** The id of the rule, or "stalls" for one that all rules about stalls share. */
    String rule();

    /** What the value is, in words for the manual. */
    String meaning();
}
