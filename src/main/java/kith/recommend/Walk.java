package kith.recommend;

import java.util.Arrays;
import kith.graph.Neighbours.Hop;
import org.jspecify.annotations.Nullable;

/**
 * Gathers evidence from around one viewer, and keeps the lists that it read for the reasons.
 *
 * <p>Cosmos DB charges by the edge, and memory by the cache miss. So each source has a budget of
 * edges, which it spends by the counters before it reads a list. With the viewer's followers and
 * categories they come to 12,500, in two traversals, however popular the accounts are. Budgets trim
 * candidates only. A private user's lists are never walked.
 */
final class Walk {
  private static final int FRIENDS_OF_FRIENDS_EDGES = 1_500;
  private static final int SHARED_FOLLOWS_EDGES = 2_000;
  private static final int VOTE_EDGES = 6_000;
  private static final int FOLLOWERS_FOLLOWS_EDGES = 800;

  /**
   * The latest followees say what interests the viewer now, so they are read whatever their size.
   */
  private static final int LATEST_FRIENDS = 3;

  /** Followers whose own follows may be read. */
  private static final int MOST_FOLLOWERS = 20;

  private static final int FRIENDS_ENOUGH = 5;

  private final Circle circle;
  private final Nodes nodes;
  private final Evidence evidence;

  /** Whom the viewer's followees follow. */
  Fan outward = Fan.NONE;

  /** Who else follows the viewer's followees. */
  Fan inward = Fan.NONE;

  /** Who else likes the viewer's categories. */
  int[][] likers = {};

  /** Those of the viewer's followers who were read. */
  int[] followers = {};

  /** The evidence of shared follows that someone with all the viewer's would have. */
  private float allShared;

  Walk(Circle circle, Evidence evidence) {
    this.circle = circle;
    this.nodes = circle.nodes;
    this.evidence = evidence;
  }

  /** Every source of people to follow. {@code knownFollowers} stands in for the graph's. */
  void everywhere(int @Nullable [] knownFollowers) {
    int[] friends = friends();
    int[] following = circle.following(friends);
    int[] small = smallestFollowees();
    int[] me = knownFollowers == null ? new int[] {circle.me} : new int[0];
    nodes.prefetch(friends, Lists.joined(circle.categories, small, me));

    sharedFollows(small);
    followers = knownFollowers != null ? knownFollowers : circle.lists(me, Hop.INCOMING)[0];
    evidence.total(circle.me);
    int[] similar = evidence.strongest(Voters.CANDIDATES, Signal.SHARED_FOLLOWS);

    // The largest source comes last, so that the other columns end early.
    evidence.add(followers, Signal.FOLLOWS_YOU, 1);
    outward = fan(friends, Hop.FOLLOWING);
    for (int i = 0; i < friends.length; i++) {
      evidence.add(
          outward.lists()[i], Signal.FOLLOWED_BY, 1, Signal.FOLLOWED_BY_FEW, share(following[i]));
    }
    sharedCategories();
    secondRing(Lists.first(MOST_FOLLOWERS, followers), similar);
  }

  /**
   * How many of {@link #followers} have been excluded, as a rule because the viewer follows them.
   */
  int followedBack() {
    int count = 0;
    for (int follower : followers) {
      count += evidence.value(follower, Signal.FOLLOWS_YOU) > 0 ? 0 : 1;
    }
    return count;
  }

  void sharedFollows() {
    sharedFollows(smallestFollowees());
  }

  private int[] friends() {
    int[] following = circle.following(circle.followees);
    float[] claims = shares(following);
    Arrays.fill(claims, 0, Math.min(LATEST_FRIENDS, claims.length), 1);
    return withinBudget(circle.followees, following, Order.of(claims), FRIENDS_OF_FRIENDS_EDGES);
  }

  private int[] smallestFollowees() {
    return shortest(circle.followees, circle.followers(circle.followees), SHARED_FOLLOWS_EDGES);
  }

  private void sharedFollows(int[] followees) {
    int[] followers = circle.followers(followees);
    inward = fan(followees, Hop.INCOMING);
    for (int i = 0; i < followees.length; i++) {
      float weight = (float) (1 / Math.sqrt(Math.sqrt(Math.max(1, followers[i]))));
      evidence.add(inward.lists()[i], Signal.SHARED_FOLLOWS, weight);
      allShared += weight;
    }
  }

  void sharedCategories() {
    likers = nodes.lists(circle.categories, Hop.INCOMING);
    // A sample of a huge category's likers says next to nothing, and is for those with little else.
    boolean samplesToo = outward.members().length < FRIENDS_ENOUGH;
    for (int[] list : likers) {
      if (samplesToo || Lists.isWhole(list)) {
        evidence.add(list, Signal.SHARED_CATEGORIES, (float) (1 / Math.sqrt(list.length)));
      }
    }
  }

  /**
   * Reads the follows of the people most like the viewer, and of some of the viewer's followers.
   */
  private void secondRing(int[] someFollowers, int[] similar) {
    // Asked together, so that one round trip brings the facts of both.
    int[] counts = circle.following(Lists.joined(similar, someFollowers));
    float ownVote = Voters.vote(allShared, inward.members().length);
    int[] voters = circle.members(Voters.among(similar, counts, ownVote, evidence));
    voters =
        withinBudget(voters, circle.following(voters), Order.asGiven(voters.length), VOTE_EDGES);
    int[] followers = circle.members(someFollowers);
    followers = shortest(followers, circle.following(followers), FOLLOWERS_FOLLOWS_EDGES);

    int[] both = Lists.joined(followers, voters);
    int[] following = circle.following(both);
    int[][] lists = fan(both, Hop.FOLLOWING).lists();
    for (int i = 0; i < lists.length; i++) {
      if (i < followers.length) {
        evidence.add(lists[i], Signal.FOLLOWED_BY_FOLLOWERS, share(following[i]));
      } else {
        float shared = evidence.value(both[i], Signal.SHARED_FOLLOWS);
        evidence.add(lists[i], Signal.FOLLOWED_BY_SIMILAR, Voters.vote(shared, following[i]));
      }
    }
  }

  /**
   * Each edge of a short list says more than one of a long list, so a budget goes to those first.
   */
  private static int[] shortest(int[] owners, int[] degrees, int edges) {
    return withinBudget(owners, degrees, Order.of(shares(degrees)), edges);
  }

  /** Takes owners in an order of their places, for as long as their lists fit a budget of edges. */
  private static int[] withinBudget(int[] owners, int[] degrees, int[] order, int edges) {
    int[] taken = new int[order.length];
    int left = edges;
    for (int i = 0; i < order.length; i++) {
      left -= Math.min(Lists.CAP, degrees[order[i]]);
      if (left < 0) {
        return Lists.first(i, taken);
      }
      taken[i] = owners[order[i]];
    }
    return taken;
  }

  private static float[] shares(int[] degrees) {
    float[] shares = new float[degrees.length];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = share(degrees[i]);
    }
    return shares;
  }

  private static float share(int following) {
    return 1f / (1 + following);
  }

  private Fan fan(int[] members, Hop hop) {
    int[][] lists = circle.lists(members, hop);
    evidence.expect(lists);
    return new Fan(members, lists);
  }
}
