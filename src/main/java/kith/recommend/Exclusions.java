package kith.recommend;

import kith.relations.Visibility;
import org.apache.commons.lang3.ArrayUtils;

/** The one step that decides whether a person may be suggested, whichever source found them. */
final class Exclusions {
  private final Visibility.Sight sight;
  private final int[] known;

  private Exclusions(Circle circle, int[] more) {
    sight = circle.sight;
    known = Lists.joined(more, circle.ties.unwanted(), new int[] {circle.me});
  }

  static Exclusions forFollowing(Circle circle) {
    return new Exclusions(circle, Lists.joined(circle.ties.following(), circle.ties.requested()));
  }

  /** Similar people may be followed already. */
  static Exclusions forSimilar(Circle circle) {
    return new Exclusions(circle, new int[0]);
  }

  /** Cost: in proportion to the viewer's follows. */
  boolean admits(int person, Facts facts) {
    return !ArrayUtils.contains(known, person)
        && facts.profile().details().discoverable()
        && sight.sees(facts.profile());
  }

  /** Those known to be excluded without a read, who need not be ranked at all. */
  int[] known() {
    return known;
  }
}
