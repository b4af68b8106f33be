package kith.bench;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;

/** A peer's plain suggestions, asked for with no HTTP. One serves one thread. */
interface FriendsOfFriends extends AutoCloseable {
  /** For each of the ten best, best first, how many of the user's followees follow them. */
  List<Long> paths(int user) throws SQLException;

  @Override
  default void close() throws SQLException {}

  /**
   * Times a peer cold, and checks its answers. Ties fall differently, so only counts must agree.
   */
  static Runner enter(
      Callable<FriendsOfFriends> connect, Dataset data, Stopwatch watch, Agreement agreement)
      throws Exception {
    Scratch.awaitIdle();
    Runner runner = watch.runner(() -> connect.call().asClient(data)).cold(Workload.SUGGESTIONS);
    try (FriendsOfFriends peer = connect.call()) {
      for (int turn = 0; turn < Agreement.TURNS; turn++) {
        int user = data.user(turn);
        agreement.require(watch.contender(), "the friends of friends of " + user, peer.paths(user));
      }
    }
    return runner.meet(data.users());
  }

  private Caller asClient(Dataset data) {
    return new Caller() {
      @Override
      public int ask(int turn) throws SQLException {
        return paths(data.user(turn)).size();
      }

      @Override
      public void close() throws SQLException {
        FriendsOfFriends.this.close();
      }
    };
  }
}
