package kith.recommend;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kith.graph.Neighbours.Hop;

/**
 * Takes some follows out of all that a walk reads: lists, counts and the viewer's own ties. It
 * edits copies, so the cache that serves requests never sees a change. One that hides anything is
 * for one thread.
 */
final class Hiding {
  static final Hiding NOTHING = new Hiding();

  /** By node, the nodes at the other ends of its hidden follows. */
  private final Int2ObjectMap<IntSet> following = new Int2ObjectOpenHashMap<>();

  private final Int2ObjectMap<IntSet> followers = new Int2ObjectOpenHashMap<>();

  /** Each list that was read, as it is without them. */
  private final Int2ObjectMap<int[]> outLists = new Int2ObjectOpenHashMap<>();

  private final Int2ObjectMap<int[]> inLists = new Int2ObjectOpenHashMap<>();
  private final IntSet outEverRead = new IntOpenHashSet();
  private final IntSet inEverRead = new IntOpenHashSet();
  private long edgesRead;

  void showAll() {
    List.of(following, followers, outLists, inLists).forEach(Map::clear);
  }

  void hide(int follower, int followee) {
    following.computeIfAbsent(follower, unused -> new IntOpenHashSet(2)).add(followee);
    followers.computeIfAbsent(followee, unused -> new IntOpenHashSet(2)).add(follower);
  }

  /** Does some work while some hidden follows of one user show among that user's followers. */
  <T> T showing(int user, int[] admirers, Supplier<T> work) {
    if (admirers.length == 0) {
      return work.get();
    }
    IntSet hidden = hiddenOf(followers, user);
    IntSet fewer = new IntOpenHashSet(hidden);
    Arrays.stream(admirers).forEach(fewer::remove);
    setFollowers(user, fewer);
    try {
      return work.get();
    } finally {
      setFollowers(user, hidden);
    }
  }

  private void setFollowers(int user, IntSet hidden) {
    followers.put(user, hidden);
    inLists.remove(user);
  }

  /** The edges in the distinct lists that were read: what they would cost with nothing cached. */
  long edgesRead() {
    return edgesRead;
  }

  Ties ties(int viewer, Ties ties) {
    if (following.isEmpty()) {
      return ties;
    }
    IntSet hidden = hiddenOf(following, viewer);
    // The viewer's followers then come from the graph, and so through here.
    return new Ties(
        Arrays.stream(ties.following()).filter(other -> !hidden.contains(other)).toArray(),
        ties.requested(),
        ties.unwanted(),
        ties.liked(),
        false);
  }

  int[][] lists(int[] owners, Hop hop, int[][] lists) {
    if (!following.isEmpty() && hop != Hop.LIKED) {
      Int2ObjectMap<int[]> read = hop == Hop.FOLLOWING ? outLists : inLists;
      for (int i = 0; i < lists.length; i++) {
        int owner = owners[i];
        if (!read.containsKey(owner)) {
          IntSet hidden = hiddenOf(hop == Hop.FOLLOWING ? following : followers, owner);
          read.put(
              owner,
              hidden.isEmpty()
                  ? lists[i]
                  : Arrays.stream(lists[i]).filter(other -> !hidden.contains(other)).toArray());
          boolean isNew = (hop == Hop.FOLLOWING ? outEverRead : inEverRead).add(owner);
          edgesRead += isNew ? lists[i].length : 0;
        }
        lists[i] = read.get(owner);
      }
    }
    return lists;
  }

  int[] summaries(int[] users, int[] summaries) {
    for (int i = 0; i < summaries.length && !following.isEmpty(); i++) {
      int shown = Summary.following(summaries[i]) - hiddenOf(following, users[i]).size();
      summaries[i] = Summary.withFollowing(summaries[i], Math.max(0, shown));
    }
    return summaries;
  }

  int[] followers(int[] users, int[] counts) {
    for (int i = 0; i < counts.length && !following.isEmpty(); i++) {
      counts[i] = Math.max(0, counts[i] - hiddenOf(followers, users[i]).size());
    }
    return counts;
  }

  private static IntSet hiddenOf(Int2ObjectMap<IntSet> ends, int node) {
    return ends.getOrDefault(node, IntSet.of());
  }
}
