package kith.recommend;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import kith.graph.Graph;
import kith.graph.Neighbours;
import kith.graph.Neighbours.Hop;
import kith.model.UserId;
import kith.projection.GraphRewrite;
import kith.relations.Audience;
import kith.relations.Like;
import kith.relations.Liker;
import kith.relations.Mirror;
import kith.relations.Pair;
import kith.relations.Tally;
import kith.store.CacheUse;
import kith.store.DocumentStore;
import kith.users.Profile;

/**
 * Neighbour lists in primitive arrays, filled by traversals and kept true by watching the store.
 *
 * <p>Lists follow the mirrors, which are written after the graph, so a list that is fetched after a
 * change was seen has that change. A fill that a change overtook serves its own request, and is not
 * kept.
 *
 * <p>Ranking needs dense numbers for vertices, which evicting them one by one would spoil. So when
 * the cache has taken its share of the heap it starts afresh, and requests under way finish on the
 * old generation.
 */
public final class GraphCache {
  private final DocumentStore store;
  private final Supplier<Nodes> fresh;
  private final long mostBytes;
  private final Tables tables;
  private final AtomicReference<Nodes> current;
  private final RecentEdges recent = new RecentEdges();
  private final boolean lags;
  private final Nodes.Lookups lookups = new Nodes.Lookups(new LongAdder(), new LongAdder());

  public GraphCache(DocumentStore store, Graph graph) {
    this(store, graph, Runtime.getRuntime().maxMemory() / 8);
  }

  GraphCache(DocumentStore store, Graph graph, long mostBytes) {
    Neighbours neighbours = new Neighbours(graph);
    this.store = store;
    this.mostBytes = mostBytes;
    tables = new Tables(graph.usefulCallers());
    lags = graph.lasts();
    fresh = () -> new Nodes(store, neighbours, recent, lookups);
    current = new AtomicReference<>(fresh.get());
    store.watch(GraphRewrite.KIND, rewrite -> current.set(fresh.get()));
    store.watch(
        Profile.KIND, user -> ifKnown(user.id(), (nodes, n) -> nodes.columns.forgetUser(n)));
    store.watch(Pair.KIND, pair -> ifKnown(pair.user(), Nodes::forgetTies));
    store.watch(Like.KIND, like -> ifKnown(like.user(), Nodes::forgetTies));
    store.watch(
        Tally.KIND,
        t -> ifKnown(t.user(), (nodes, n) -> nodes.columns.setFollowing(n, t.following())));
    store.watch(
        Audience.KIND,
        a -> ifKnown(a.user(), (nodes, n) -> nodes.columns.setFollowers(n, a.followers())));
    store.watch(
        Mirror.KIND,
        m -> setEdge(m.from().key(), Hop.FOLLOWING, m.user().key(), Hop.INCOMING, m.following()));
    store.watch(
        Liker.KIND,
        l -> setEdge(l.user().key(), Hop.LIKED, l.category().key(), Hop.INCOMING, l.liked()));
  }

  /** The generation for one request to use throughout: one of its own, if the feed is lost. */
  Nodes nodes() {
    return store.watchersAreCurrent() ? shared() : fresh.get();
  }

  private Nodes shared() {
    Nodes nodes = requireNonNull(current.get());
    if (nodes.bytes() > mostBytes) {
      current.compareAndSet(nodes, fresh.get());
    }
    return requireNonNull(current.get());
  }

  public CacheUse use() {
    return new CacheUse(
        lookups.hits().sum(), lookups.misses().sum(), requireNonNull(current.get()).bytes());
  }

  /** Lends an empty table, until it is closed. */
  Evidence table(Nodes nodes) {
    return tables.borrow(nodes);
  }

  /**
   * Caches all that some users' requests start from. False once the cache is three quarters full.
   */
  public boolean warm(List<String> keys) {
    Nodes nodes = nodes();
    int[] users = nodes.of(keys);
    for (int user : users) {
      if (nodes.bytes() > mostBytes / 4 * 3) {
        return false;
      }
      nodes.ties(user);
    }
    nodes.summaries(users);
    nodes.followers(users);
    for (Hop hop : Hop.values()) {
      nodes.lists(users, hop);
    }
    return true;
  }

  private void ifKnown(UserId user, ObjIntConsumer<Nodes> change) {
    Nodes nodes = shared();
    int node = nodes.columns.find(user.key());
    if (node != Columns.UNKNOWN) {
      change.accept(nodes, node);
    }
  }

  private void setEdge(String fromKey, Hop out, String toKey, Hop in, boolean exists) {
    if (lags) {
      recent.note(fromKey, out, toKey, exists);
      recent.note(toKey, in, fromKey, exists);
    }
    Nodes nodes = shared();
    if (nodes.columns.find(fromKey) != Columns.UNKNOWN
        || nodes.columns.find(toKey) != Columns.UNKNOWN) {
      nodes.setEdge(nodes.of(fromKey), out, nodes.of(toKey), in, exists);
    }
  }
}
