#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/version.h"
#include "model/finding_table.h"

// messages.txt, as data.
namespace gpustack {

/// What a message names, such as its "library".
using Values = std::map<std::string, std::string>;

/// Empty if it has none of that name.
std::string value_named(const Values& values, const std::string& name);

/// Where several fit one line, the first counts.
enum class Role : uint8_t {
  Noise,  ///< It is printed when all is well.
  Cause,
  Echo,    ///< It often only follows from another message.
  Family,  ///< Only its printer or its subject is known, so each other message says more.
  Ending,  ///< A program's own last error, after which an earlier cause may have been harmless.
  Fact,    ///< It tells of the machine.
};

/// Its texts may hold values in braces.
struct Guess {
  Id id = Id::NotRecognised;
  std::string message;
  std::string to_tell;
  std::string fix;
};

/// What a message means, if that value fits one of the globs.
struct Meaning {
  std::string value;
  Strings globs;
  Role role = Role::Cause;
  Values implied;
  std::vector<Id> sought;  ///< The findings that would confirm a cause.
  Strings proof;           ///< Else, the fact that confirms the first guess.
  int driver_code = 0;
  std::vector<Guess> guesses;
};

/// Which names of a message are looked up in data/names.
enum class Names : uint8_t {
  None,
  Unknown,  ///< The one that it says is unknown.
  All,
};

struct Pattern {
  std::string source;
  std::string text;
  Strings words;  ///< Those that stand in it as they are, the longest first.
  size_t grammar = 0;
  Names names = Names::None;
};

struct Grammars {
  std::vector<Pattern> patterns;
  std::vector<std::vector<Meaning>> meanings;  ///< For each grammar; the first that fits counts.
};

const Grammars& grammars();

/// A value as it may be shown. A path may name a user, and a URL may hold a password or a token.
std::string without_private_parts(const std::string& value);

struct Match {
  Values values;
  /// The message alone. A log's line may hold secrets, so "..." stands for what the pattern skips.
  std::string words;
};

/// Set if a part of `text` that covers `position` has that form.
std::optional<Match> match(const Pattern& pattern, std::string_view text, size_t position);

/// Null if the grammar has none for these values.
const Meaning* meaning_of_match(const Pattern& pattern, const Values& values);

}  // namespace gpustack
