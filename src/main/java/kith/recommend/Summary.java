package kith.recommend;

import kith.relations.Visibility;
import kith.users.Profile;

/**
 * All that ranking needs to know of a user, in the bits of one int. A request looks at hundreds of
 * users, and reaching each one's profile would cost several cache misses.
 */
final class Summary {
  /** Of someone who does not exist. No flag is set, and they follow nobody. */
  static final int NOBODY = 0;

  private static final int EXISTS = 1;
  private static final int OPEN = 2;
  private static final int FLAG_BITS = 2;

  private Summary() {}

  static int of(Profile user, long following) {
    return withFollowing(EXISTS | (Visibility.isOpen(user) ? OPEN : 0), following);
  }

  static int withFollowing(int summary, long count) {
    return summary == NOBODY ? NOBODY : (int) count << FLAG_BITS | (summary & (EXISTS | OPEN));
  }

  /** Whether their lists may serve other people. */
  static boolean isOpen(int summary) {
    return (summary & OPEN) != 0;
  }

  static int following(int summary) {
    return summary >>> FLAG_BITS;
  }
}
