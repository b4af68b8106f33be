package kith.app;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import kith.backup.RestoreMark;
import kith.http.AccessKeys;
import kith.http.ApiServer;
import kith.http.BackEndRoutes;
import kith.http.ConsoleRoutes;
import kith.http.Gate;
import kith.http.GremlinSockets;
import kith.http.Route;
import kith.projection.Role;

/** A running Kith: its back ends, its features and its HTTP server. */
public final class Service implements AutoCloseable {
  private final BackEnds backEnds;
  private final Kith kith;
  private final List<Route> routes;
  private final ApiServer server;

  /**
   * Listens at once, and fills the graph in the background. Port 0 picks a free one. It closes the
   * back ends when it closes, or fails to start.
   */
  public Service(
      BackEnds backEnds, Clock clock, Role role, String host, int port, AccessKeys keys) {
    this.backEnds = backEnds;
    try {
      RestoreMark.requireWhole(backEnds.store());
      kith = new Kith(backEnds, clock, role, keys.server());
    } catch (RuntimeException e) {
      backEnds.close();
      throw e;
    }
    List<Route> all = new ArrayList<>(kith.routes());
    if (role != Role.WORKER) {
      all.addAll(new BackEndRoutes(backEnds.costs(), backEnds.backup()).routes());
    }
    routes = all.stream().map(route -> route.chargedTo(backEnds.costs())).toList();
    // The console's files are not operations of the API, and cost no round trip.
    List<Route> served = new ArrayList<>(routes);
    if (role != Role.WORKER) {
      served.addAll(new ConsoleRoutes().routes());
    }
    try {
      GremlinSockets gremlin =
          role == Role.WORKER ? null : new GremlinSockets(kith.analysis(), keys, kith.worker());
      server =
          new ApiServer(
              served,
              gremlin,
              new Gate(keys, kith.tokens()),
              kith.worker(),
              kith.metrics(),
              backEnds.settings().exposure(host, port),
              !backEnds.store().isShared() && !backEnds.graph().lasts());
    } catch (RuntimeException e) {
      closeBackEnds();
      throw e;
    }
  }

  public int port() {
    return server.port();
  }

  public List<Route> routes() {
    return routes;
  }

  public void awaitReady() {
    kith.worker().awaitReady(Duration.ofDays(1));
  }

  /**
   * Fills the caches ahead of requests, from now on. For a service that is ready, and will stay.
   */
  public void keepWarm() {
    kith.warming().begin();
  }

  @Override
  public void close() {
    kith.beginStop();
    try {
      server.close();
    } finally {
      closeBackEnds();
    }
  }

  private void closeBackEnds() {
    try (backEnds) {
      kith.close();
    }
  }
}
