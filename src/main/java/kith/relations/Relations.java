package kith.relations;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kith.model.KithException;
import kith.model.Text;
import kith.model.UserId;
import kith.users.Profile;
import kith.users.Profiles;
import org.jspecify.annotations.Nullable;

/** What one user can do about another. Each call is idempotent, and durable when it returns. */
public final class Relations {
  /** The state is {@code following} or {@code requested}. */
  public record Followed(String state, boolean changed) {}

  private final Profiles profiles;
  private final PairWriter writer;

  public Relations(Profiles profiles, PairWriter writer) {
    this.profiles = profiles;
    this.writer = writer;
  }

  public Followed follow(UserId user, UserId other, @Nullable String source) {
    if (source != null) {
      Text.requireLine("source", source, Follow.LONGEST_SOURCE);
    }
    Profile me = profiles.requireActive(user);
    requireTwo(user, other);
    // A follow that slipped in after the other went private would be there to stay.
    Profile target = profiles.latest(List.of(other.key())).get(other.key());
    if (target == null || target.status() != Profile.Status.ACTIVE) {
      throw Profiles.unknown(other);
    }
    PairEdit edit = new PairEdit(me, target, Rules.follow(source));
    writer.write(List.of(edit));
    boolean changed = edit.changed();
    return new Followed(
        requireNonNull(edit.result()).following() ? "following" : "requested", changed);
  }

  /** Also withdraws a request. */
  public void unfollow(UserId user, UserId other) {
    write(user, other, Rules::unfollow);
  }

  public void removeFollower(UserId user, UserId follower) {
    writeAndShow(user, follower, Rules::removeFollower);
  }

  public void accept(UserId user, UserId requester) {
    writeAndShow(user, requester, Rules::accept);
  }

  public void reject(UserId user, UserId requester) {
    writeAndShow(user, requester, Rules::reject);
  }

  public void block(UserId user, UserId other) {
    writeAndShow(user, other, Rules::block);
  }

  public void unblock(UserId user, UserId other) {
    writeAndShow(user, other, Rules::unblock);
  }

  public void mute(UserId user, UserId other) {
    write(user, other, Rules::mute);
  }

  public void unmute(UserId user, UserId other) {
    write(user, other, Rules::unmute);
  }

  /** The other is never suggested to the user again. */
  public void dismiss(UserId user, UserId other) {
    write(user, other, Rules::dismiss);
  }

  private void write(UserId user, UserId other, PairEdit.Rule rule) {
    PairEdit edit = edit(user, other, rule);
    writer.write(List.of(edit));
    edit.requireAccepted();
  }

  private void writeAndShow(UserId user, UserId other, PairEdit.Rule rule) {
    PairEdit edit = edit(user, other, rule);
    writer.writeAndShow(List.of(edit));
    edit.requireAccepted();
  }

  private PairEdit edit(UserId user, UserId other, PairEdit.Rule rule) {
    Profile me = profiles.requireActive(user);
    requireTwo(user, other);
    return new PairEdit(me, profiles.require(other), rule);
  }

  static void requireTwo(UserId user, UserId other) {
    if (user.equals(other)) {
      throw KithException.invalid("other", "must not be the user themselves");
    }
  }
}
