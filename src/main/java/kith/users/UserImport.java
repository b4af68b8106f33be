package kith.users;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import kith.model.Slices;
import kith.model.UserId;
import kith.model.Username;
import kith.store.DocumentStore;
import org.jspecify.annotations.Nullable;

/**
 * Creates and updates users in bulk.
 *
 * <p>A user who is known only by id gets the id as a placeholder username. A placeholder gives way
 * when a row asks for its name, so that files load to the same result in any order.
 */
public final class UserImport {
  private static final int USERS_A_ROUND = 5_000;

  /** Leaves room for a suffix within a username's 128 characters. */
  private static final int LONGEST_STEM = 110;

  /** The fields that a row gives for a user. */
  public record Update(UserId id, ObjectNode fields, ObjectNode extra) {}

  /** A row either brought a user that Kith did not have in full, or not, or was refused. */
  public record Outcome(boolean added, @Nullable String refusal) {}

  private final Profiles profiles;
  private final ProfileWriter writer;
  private final Clock clock;

  public UserImport(DocumentStore store, Profiles profiles, Clock clock) {
    this.profiles = profiles;
    this.writer = new ProfileWriter(store, profiles, clock);
    this.clock = clock;
  }

  /**
   * The profiles of these distinct users, by key, after creating those that are missing. It reads
   * past the cache, which an import's users would flood.
   */
  public Map<String, Profile> ensure(List<UserId> ids) {
    Map<String, Profile> found = new HashMap<>();
    for (List<UserId> slice : Slices.of(ids, USERS_A_ROUND)) {
      found.putAll(profiles.load(slice.stream().map(UserId::key).toList()));
      List<UserId> missing = slice.stream().filter(id -> !found.containsKey(id.key())).toList();
      namePlaceholders(
          missing,
          0,
          (id, current, name) ->
              current != null ? current : Profile.create(id, Details.of(name), true, clock));
      found.putAll(profiles.load(missing.stream().map(UserId::key).toList()));
    }
    return found;
  }

  private interface Naming {
    Profile apply(UserId id, @Nullable Profile current, Username name);
  }

  /** Tries each user's id as their name, then the id with a suffix, until one is free. */
  private void namePlaceholders(List<UserId> ids, int firstAttempt, Naming naming) {
    List<UserId> unnamed = ids;
    for (int attempt = firstAttempt; !unnamed.isEmpty(); attempt++) {
      List<ProfileWriter.Save> saves = new ArrayList<>();
      for (UserId id : unnamed) {
        Username name = placeholder(id, attempt);
        saves.add(new ProfileWriter.Save(id, current -> naming.apply(id, current, name)));
      }
      writer.save(saves);
      unnamed = saves.stream().filter(save -> save.holder != null).map(save -> save.id).toList();
    }
  }

  private static Username placeholder(UserId id, int attempt) {
    if (attempt == 0) {
      return new Username(id.value());
    }
    int[] stem = id.value().codePoints().limit(LONGEST_STEM).toArray();
    // Ids that differ only in case all want the same names; hashing spreads them at once.
    String suffix =
        attempt == 1 ? "2" : Integer.toUnsignedString(id.value().hashCode() + attempt, 36);
    return new Username(new String(stem, 0, stem.length) + "-" + suffix);
  }

  /** Applies rows in order. A row sets the fields that it gives, and keeps the others. */
  public List<Outcome> update(List<Update> rows) {
    List<Outcome> outcomes = new ArrayList<>();
    Map<UserId, Update> round = new LinkedHashMap<>();
    for (Update row : rows) {
      if (round.containsKey(row.id()) || round.size() == USERS_A_ROUND) {
        outcomes.addAll(updateDistinct(List.copyOf(round.values())));
        round.clear();
      }
      round.put(row.id(), row);
    }
    outcomes.addAll(updateDistinct(List.copyOf(round.values())));
    return outcomes;
  }

  private List<Outcome> updateDistinct(List<Update> rows) {
    List<ProfileWriter.Save> saves = new ArrayList<>(rows.stream().map(this::saveOf).toList());
    writer.save(saves);

    // A name may have been held by a placeholder, or freed by another of these rows.
    int[] refused =
        IntStream.range(0, rows.size()).filter(i -> saves.get(i).holder != null).toArray();
    Set<UserId> holders = new LinkedHashSet<>();
    for (int i : refused) {
      if (rows.get(i).fields().has("username")) {
        holders.add(saves.get(i).holder);
      }
    }
    moveAside(List.copyOf(holders));
    List<ProfileWriter.Save> again = new ArrayList<>();
    for (int i : refused) {
      saves.set(i, saveOf(rows.get(i), 1));
      again.add(saves.get(i));
    }
    writer.save(again);
    return saves.stream().map(UserImport::outcomeOf).toList();
  }

  private void moveAside(List<UserId> holders) {
    List<UserId> placeholders =
        profiles.byId(holders).values().stream()
            .filter(holder -> holder.placeholder() && holder.status() == Profile.Status.ACTIVE)
            .map(Profile::id)
            .toList();
    namePlaceholders(
        placeholders,
        1,
        (id, current, name) ->
            requireNonNull(current).placeholder()
                ? current.with(current.details().withUsername(name), true)
                : current);
  }

  private ProfileWriter.Save saveOf(Update row) {
    return saveOf(row, 0);
  }

  private ProfileWriter.Save saveOf(Update row, int attempt) {
    return new ProfileWriter.Save(
        row.id(),
        current -> {
          row.extra().fieldNames().forEachRemaining(DetailsReader::requireFurtherField);
          Profile base =
              current != null
                  ? current
                  : Profile.create(
                      row.id(), Details.of(placeholder(row.id(), 2 * attempt)), true, clock);
          ObjectNode json =
              base.details().toJson().<ObjectNode>setAll(row.extra()).setAll(row.fields());
          return base.with(
              DetailsReader.read(json, base.details()),
              base.placeholder() && !row.fields().has("username"));
        });
  }

  private static Outcome outcomeOf(ProfileWriter.Save save) {
    if (save.refusal != null) {
      return new Outcome(false, save.refusal.getMessage());
    }
    Profile before = save.current();
    return new Outcome(
        before == null || (before.placeholder() && !before.equals(save.after)), null);
  }
}
