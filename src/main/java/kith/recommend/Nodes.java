package kith.recommend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import kith.graph.Neighbours;
import kith.graph.Neighbours.Hop;
import kith.relations.Audience;
import kith.relations.Tally;
import kith.store.Document;
import kith.store.DocumentStore;
import kith.store.Key;
import kith.store.Stored;
import kith.users.Profile;
import org.jspecify.annotations.Nullable;

/**
 * One generation of the cache. It numbers the vertices that it meets from zero, so that ranking can
 * count in flat arrays, and fetches what its {@link Columns} lack in batches. Each read costs one
 * round trip, unless all that it asks for is cached.
 */
final class Nodes {
  private static final int NODE_BYTES = 160;
  private static final int FACTS_BYTES = 750;

  /** Of lists, over all generations. */
  record Lookups(LongAdder hits, LongAdder misses) {}

  final Columns columns = new Columns();

  private final DocumentStore store;
  private final Lookups lookups;
  private final Neighbours neighbours;
  private final RecentEdges recent;
  private final AtomicLong bytes = new AtomicLong();

  Nodes(DocumentStore store, Neighbours neighbours, RecentEdges recent, Lookups lookups) {
    this.lookups = lookups;
    this.recent = recent;
    this.store = store;
    this.neighbours = neighbours;
  }

  /** About how much memory has been filled. */
  long bytes() {
    return bytes.get() + (long) NODE_BYTES * columns.count();
  }

  int of(String key) {
    return columns.of(key);
  }

  int[] of(List<String> keys) {
    int[] nodes = new int[keys.size()];
    Arrays.setAll(nodes, i -> of(keys.get(i)));
    return nodes;
  }

  String key(int node) {
    return columns.key(node);
  }

  List<String> keys(int[] nodes) {
    List<String> keys = new ArrayList<>(nodes.length);
    for (int node : nodes) {
      keys.add(key(node));
    }
    return keys;
  }

  /** They are never cached where another instance may have taken the user's last write. */
  Ties ties(int user) {
    Ties ties = columns.ties(user);
    if (ties == null) {
      int changes = columns.changes(user);
      ties = Ties.read(store, key(user), this);
      if (!store.isShared() && columns.fillTies(user, ties, changes)) {
        bytes.addAndGet(ties.bytes());
      }
    }
    return ties;
  }

  void forgetTies(int user) {
    Ties forgotten = columns.forgetTies(user);
    if (forgotten != null) {
      bytes.addAndGet(-forgotten.bytes());
    }
  }

  void setEdge(int from, Hop out, int to, Hop in, boolean exists) {
    columns.setEdge(from, out, to, exists);
    columns.setEdge(to, in, from, exists);
    bytes.addAndGet(exists ? 2 * Integer.BYTES : 0);
  }

  /** Each node's neighbours, in the nodes' order. */
  int[][] lists(int[] nodes, Hop hop) {
    int[][] lists = new int[nodes.length][];
    List<Miss> misses = new ArrayList<>(0);
    for (int i = 0; i < lists.length; i++) {
      int[] list = columns.list(nodes[i], hop);
      if (list == null) {
        misses.add(miss(nodes, i));
      } else {
        lists[i] = list;
      }
    }
    lookups.hits().add(lists.length - misses.size());
    if (!misses.isEmpty()) {
      Map<String, List<String>> fetched = neighbours.of(keysOf(misses), hop, Lists.CAP);
      misses.forEach(miss -> lists[miss.place()] = keep(miss, hop, fetched));
    }
    return lists;
  }

  /** Caches two hops' lists in one round trip, which spares {@link #lists} one for each. */
  void prefetch(int[] following, int[] incoming) {
    List<Miss> out = lacking(following, Hop.FOLLOWING);
    List<Miss> in = lacking(incoming, Hop.INCOMING);
    if (!out.isEmpty() || !in.isEmpty()) {
      var fetched = neighbours.around(keysOf(out), keysOf(in), Lists.CAP);
      out.forEach(miss -> keep(miss, Hop.FOLLOWING, requireNonNull(fetched.get(Hop.FOLLOWING))));
      in.forEach(miss -> keep(miss, Hop.INCOMING, requireNonNull(fetched.get(Hop.INCOMING))));
    }
  }

  private List<Miss> lacking(int[] nodes, Hop hop) {
    List<Miss> misses = new ArrayList<>(0);
    for (int i = 0; i < nodes.length; i++) {
      if (columns.list(nodes[i], hop) == null) {
        misses.add(miss(nodes, i));
      }
    }
    return misses;
  }

  private int[] keep(Miss miss, Hop hop, Map<String, List<String>> fetched) {
    lookups.misses().increment();
    List<String> read = fetched.getOrDefault(key(miss.node()), List.of());
    int[] list = of(recent.correct(key(miss.node()), hop, read));
    Arrays.sort(list);
    // A sample that lost an edge would pass for whole.
    if (read.size() < Lists.CAP || !Lists.isWhole(list)) {
      columns.fillList(miss.node(), hop, list, miss.changes());
    }
    bytes.addAndGet((long) Integer.BYTES * list.length);
    return list;
  }

  /** Each user's {@link Summary}. This caches their facts too. */
  int[] summaries(int[] users) {
    int[] summaries = columns.summaries(users);
    List<Miss> misses = unknown(users, summaries);
    if (!misses.isEmpty()) {
      Iterator<User> found = fetchUsers(misses).iterator();
      misses.forEach(miss -> summaries[miss.place()] = found.next().summary());
    }
    return summaries;
  }

  /** Each user's facts, with null for one who does not exist. */
  @Nullable Facts[] facts(int[] users) {
    @Nullable Facts[] facts = new Facts[users.length];
    List<Miss> misses = new ArrayList<>(0);
    for (int i = 0; i < facts.length; i++) {
      facts[i] = columns.facts(users[i]);
      if (facts[i] == null) {
        misses.add(miss(users, i));
      }
    }
    if (!misses.isEmpty()) {
      Iterator<User> found = fetchUsers(misses).iterator();
      misses.forEach(miss -> facts[miss.place()] = found.next().facts());
    }
    return facts;
  }

  private record User(@Nullable Facts facts, int summary) {}

  private List<User> fetchUsers(List<Miss> misses) {
    int[] changes = misses.stream().mapToInt(miss -> columns.userChanges(miss.node())).toArray();
    List<Key<?>> keys = new ArrayList<>();
    for (String key : keysOf(misses)) {
      keys.add(Profile.KIND.key(key));
      keys.add(Tally.KIND.key(key));
    }
    Iterator<@Nullable Document> found = store.findAll(keys).iterator();
    List<User> users = new ArrayList<>(misses.size());
    for (Miss miss : misses) {
      Profile profile = (Profile) found.next();
      Tally tally = (Tally) found.next();
      if (profile == null) {
        users.add(new User(null, Summary.NOBODY));
      } else {
        var facts = new Facts(profile, new ChunkJson(profile.chunk()));
        int summary = Summary.of(profile, Tally.orZero(tally, profile.id()).following());
        columns.fillUser(miss.node(), facts, summary, changes[users.size()]);
        bytes.addAndGet(FACTS_BYTES);
        users.add(new User(facts, summary));
      }
    }
    return users;
  }

  /** Each user's count of followers. */
  int[] followers(int[] users) {
    int[] counts = columns.followers(users);
    List<Miss> misses = unknown(users, counts);
    if (!misses.isEmpty()) {
      var found =
          store.readMany(keysOf(misses).stream().map(Audience.KIND::key).toList()).iterator();
      for (Miss miss : misses) {
        Audience audience = Stored.valueOf(found.next());
        counts[miss.place()] = audience == null ? 0 : (int) audience.followers();
        columns.fillFollowers(miss.node(), counts[miss.place()], miss.changes());
      }
    }
    return counts;
  }

  private record Miss(int place, int node, int changes) {}

  private Miss miss(int[] nodes, int place) {
    return new Miss(place, nodes[place], columns.changes(nodes[place]));
  }

  private List<Miss> unknown(int[] nodes, int[] values) {
    List<Miss> misses = new ArrayList<>(0);
    for (int i = 0; i < values.length; i++) {
      if (values[i] == Columns.UNKNOWN) {
        misses.add(miss(nodes, i));
      }
    }
    return misses;
  }

  private List<String> keysOf(List<Miss> misses) {
    return misses.stream().map(miss -> key(miss.node())).toList();
  }
}
