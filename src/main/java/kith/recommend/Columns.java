package kith.recommend;

import it.unimi.dsi.fastutil.HashCommon;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import kith.graph.Neighbours.Hop;
import org.jspecify.annotations.Nullable;

/**
 * What is cached of each vertex, in one array for each thing that is known. A vertex is a user or a
 * category, and its <em>node</em> is its index here. The columns that ranking reads are small
 * enough to stay in the processor's cache, which an object for each vertex would not.
 *
 * <p>Readers take no lock. Lists are sorted, and are replaced rather than changed. A fill names the
 * count of {@link #changes} that it began at, and is not kept if that has moved.
 */
final class Columns {
  static final int UNKNOWN = -1;

  /** Copied whole when it is full. */
  private static final class Table {
    final AtomicReferenceArray<String> keys;
    final int[] hashes;
    final AtomicIntegerArray changes;
    final AtomicIntegerArray userChanges;
    final AtomicIntegerArray summaries;
    final AtomicIntegerArray followers;
    final AtomicReferenceArray<@Nullable Facts> facts;
    final AtomicReferenceArray<@Nullable Ties> ties;
    final int[] @Nullable [] following;
    final int[] @Nullable [] liked;

    /** A user's followers, or a category's likers. */
    final int[] @Nullable [] incoming;

    Table(int room) {
      keys = new AtomicReferenceArray<>(room);
      hashes = new int[room];
      changes = new AtomicIntegerArray(room);
      userChanges = new AtomicIntegerArray(room);
      summaries = new AtomicIntegerArray(room);
      followers = new AtomicIntegerArray(room);
      facts = new AtomicReferenceArray<>(room);
      ties = new AtomicReferenceArray<>(room);
      following = new int[room][];
      liked = new int[room][];
      incoming = new int[room][];
    }

    Table doubled() {
      var next = new Table(2 * keys.length());
      for (int node = 0; node < keys.length(); node++) {
        next.keys.setPlain(node, keys.get(node));
        next.hashes[node] = hashes[node];
        next.changes.setPlain(node, changes.get(node));
        next.userChanges.setPlain(node, userChanges.get(node));
        next.summaries.setPlain(node, summaries.get(node));
        next.followers.setPlain(node, followers.get(node));
        next.facts.setPlain(node, facts.get(node));
        next.ties.setPlain(node, ties.get(node));
        next.following[node] = following[node];
        next.liked[node] = liked[node];
        next.incoming[node] = incoming[node];
      }
      return next;
    }

    int[] @Nullable [] lists(Hop hop) {
      return switch (hop) {
        case FOLLOWING -> following;
        case LIKED -> liked;
        case INCOMING -> incoming;
      };
    }
  }

  /** An {@link AtomicReferenceArray} would fetch each list from memory, only to check its class. */
  private static final VarHandle LIST = MethodHandles.arrayElementVarHandle(int[][].class);

  private final Map<String, Integer> byKey = new ConcurrentHashMap<>();
  private volatile Table table = new Table(256);
  private volatile int count;

  /** Every node is below this. */
  int count() {
    return count;
  }

  /** {@link #UNKNOWN} for a vertex that has not been met. */
  int find(String key) {
    return byKey.getOrDefault(key, UNKNOWN);
  }

  int of(String key) {
    int node = find(key);
    return node != UNKNOWN ? node : add(key);
  }

  private synchronized int add(String key) {
    int node = find(key);
    if (node == UNKNOWN) {
      node = count;
      if (node == table.keys.length()) {
        table = table.doubled();
      }
      table.hashes[node] = HashCommon.mix(key.hashCode());
      table.keys.set(node, key);
      table.summaries.set(node, UNKNOWN);
      table.followers.set(node, UNKNOWN);
      count = node + 1;
      byKey.put(key, node);
    }
    return node;
  }

  String key(int node) {
    return table.keys.get(node);
  }

  /** An order that is the same however an instance has numbered them, and seldom reads a key. */
  int compare(int one, int other) {
    int[] hashes = table.hashes;
    return hashes[one] != hashes[other]
        ? Integer.compare(hashes[one], hashes[other])
        : key(one).compareTo(key(other));
  }

  int changes(int node) {
    return table.changes.get(node);
  }

  /**
   * Those of a user's facts and summary alone, so that new followers do not keep them from the
   * cache.
   */
  int userChanges(int user) {
    return table.userChanges.get(user);
  }

  int[] summaries(int[] users) {
    return read(table.summaries, users);
  }

  int[] followers(int[] users) {
    return read(table.followers, users);
  }

  private static int[] read(AtomicIntegerArray column, int[] nodes) {
    int[] values = new int[nodes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = column.getPlain(nodes[i]);
    }
    VarHandle.acquireFence();
    return values;
  }

  @Nullable Facts facts(int user) {
    return table.facts.get(user);
  }

  @Nullable Ties ties(int user) {
    return table.ties.get(user);
  }

  int @Nullable [] list(int node, Hop hop) {
    return (int[]) LIST.getVolatile(table.lists(hop), node);
  }

  private void setList(int node, Hop hop, int @Nullable [] list) {
    LIST.setVolatile(table.lists(hop), node, list);
  }

  synchronized void fillList(int node, Hop hop, int[] list, int changesAtStart) {
    if (changes(node) == changesAtStart) {
      setList(node, hop, list);
    }
  }

  synchronized void fillUser(int user, Facts facts, int summary, int changesAtStart) {
    if (userChanges(user) == changesAtStart) {
      table.facts.set(user, facts);
      table.summaries.set(user, summary);
    }
  }

  synchronized void fillFollowers(int user, int followers, int changesAtStart) {
    if (changes(user) == changesAtStart) {
      table.followers.set(user, followers);
    }
  }

  /** Whether they were kept. */
  synchronized boolean fillTies(int user, Ties ties, int changesAtStart) {
    return changes(user) == changesAtStart && table.ties.compareAndSet(user, null, ties);
  }

  synchronized void forgetUser(int user) {
    table.userChanges.incrementAndGet(user);
    table.summaries.set(user, UNKNOWN);
    table.facts.set(user, null);
  }

  /** Returns those that were there. */
  synchronized @Nullable Ties forgetTies(int user) {
    table.changes.incrementAndGet(user);
    return table.ties.getAndSet(user, null);
  }

  synchronized void setFollowers(int user, long followers) {
    table.changes.incrementAndGet(user);
    table.followers.set(user, (int) followers);
  }

  synchronized void setFollowing(int user, long following) {
    table.userChanges.incrementAndGet(user);
    int summary = table.summaries.get(user);
    if (summary != UNKNOWN) {
      table.summaries.set(user, Summary.withFollowing(summary, following));
    }
  }

  /** Notes that an edge exists, or does not. */
  synchronized void setEdge(int node, Hop hop, int other, boolean exists) {
    table.changes.incrementAndGet(node);
    int[] list = list(node, hop);
    if (list == null || exists == Lists.contains(list, other)) {
      return;
    }
    if (Lists.isWhole(list)) {
      int[] changed = exists ? Lists.with(list, other) : Lists.without(list, other);
      // The first to arrive are no fair sample, least of all in an import.
      setList(node, hop, Lists.isWhole(changed) ? changed : null);
    } else if (!exists) {
      // A sample stays fair when an edge is added, but one short of the cap would pass for whole.
      setList(node, hop, null);
    }
  }
}
