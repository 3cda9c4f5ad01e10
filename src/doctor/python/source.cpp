#include "doctor/python/source.h"

#include <algorithm>
#include <set>

namespace gpustack {
namespace {

/// One statement, or the head of a compound one, without comments and the content of strings.
struct CodeLine {
  size_t indent = 0;
  std::string code;
  Strings names;
};

bool is_in_python_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::string_view leading_keyword(std::string_view code) {
  size_t end = 0;
  while (end < code.size() && is_in_python_name(code[end])) ++end;
  return code.substr(0, end);
}

bool starts_a_block(std::string_view code) {
  static const Strings words =
      split("if elif else try except finally with for while def class async case", " ");
  return has(words, leading_keyword(code));
}

/// The last part of the path that a string may be; empty for any other text.
std::string as_file_name(std::string_view text) {
  constexpr size_t kLongest = 200;
  std::string name;
  for (size_t at = 0; at < text.size() && text.size() <= kLongest; ++at) {
    const char c = text[at];
    if (c == '{' || c == '%' || c == '*') {
      at = c == '{' ? std::min(text.find('}', at), text.size()) : c == '%' ? at + 1 : at;
      if (!ends_with(name, "*")) name += '*';
    } else if (c == '/' || c == '\\') {
      name.clear();
    } else if (is_in_python_name(c) || c == '.' || c == '-' || c == '+') {
      name += c;
    } else {
      return {};
    }
  }
  return name;
}

class CodeLines {
 public:
  explicit CodeLines(std::string_view text) : text_(text) {
    for (; at_ < text_.size(); ++at_) take(text_[at_]);
    end_line(0);
  }

  std::vector<CodeLine> all;

 private:
  void end_line(size_t next_indent) {
    if (!line_.code.empty()) all.push_back(std::move(line_));
    line_ = {next_indent, {}, {}};
    is_indenting_ = next_indent == 0;
  }

  void take_string(char quote) {
    const bool is_long = text_.substr(at_, 3) == std::string(3, quote);
    const std::string_view mark = text_.substr(at_, is_long ? 3 : 1);
    const size_t start = at_ + mark.size();
    size_t end = start;
    while (end < text_.size() && (text_[end] != quote || text_.substr(end, mark.size()) != mark) &&
           (is_long || text_[end] != '\n'))
      end += text_[end] == '\\' ? 2U : 1U;
    const std::string name = is_long ? "" : as_file_name(text_.substr(start, end - start));
    if (name.size() > 1) line_.names.push_back(name);
    line_.code += '"';
    at_ = end + mark.size() - 1;
  }

  void take(char c) {
    const bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
    if (c == '#') {
      at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
    } else if (c == '"' || c == '\'') {
      take_string(c);
    } else if (c == '\\') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (c == '\n' && depth_ == 0) {
      end_line(0);
    } else if (is_blank && line_.code.empty()) {
      if (is_indenting_) ++line_.indent;
    } else if (c == ';' && depth_ == 0) {
      end_line(line_.indent);
      is_indenting_ = false;
    } else if (c == ':' && depth_ == 0 && starts_a_block(line_.code)) {
      end_line(line_.indent + 1);
    } else {
      if (c == '(' || c == '[' || c == '{') ++depth_;
      if ((c == ')' || c == ']' || c == '}') && depth_ > 0) --depth_;
      line_.code += is_blank ? ' ' : c;
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  size_t depth_ = 0;
  bool is_indenting_ = true;
  CodeLine line_;
};

/// Whether the `try` at that line has a handler for a file that does not load, and then goes on.
bool goes_on_after_failure(const std::vector<CodeLine>& lines, size_t at) {
  const size_t indent = lines[at].indent;
  size_t body = 0;  // Where the statements of such a handler start.
  for (++at; at < lines.size() && lines[at].indent >= indent; ++at) {
    const std::string& code = lines[at].code;
    if (lines[at].indent > indent) {
      if (body != 0 && lines[at].indent == lines[body].indent && leading_keyword(code) == "raise")
        return false;
    } else if (body != 0 || leading_keyword(code) != "except") {
      break;
    } else if (trim(code) == "except" || contains(code, "Exception") ||
               contains(code, "ImportError") || contains(code, "OSError")) {
      body = at + 1;
    }
  }
  return body != 0;
}

Certainty reach_of_body(const std::vector<CodeLine>& lines, size_t at) {
  const CodeLine& head = lines[at];
  const std::string_view word = leading_keyword(head.code);
  if (word == "try") return goes_on_after_failure(lines, at) ? Certainty::Caught : Certainty::Sure;
  if (word == "with") return contains(head.code, "suppress(") ? Certainty::Caught : Certainty::Sure;
  if (word == "except") return Certainty::Caught;
  const std::string condition = trim(head.code);
  const bool is_for_tools = ends_with(condition, "TYPE_CHECKING") && !contains(condition, " not ");
  return is_for_tools || has(head.names, "__main__") ? Certainty::Never : Certainty::Tried;
}

Strings imports_in(const std::string& code) {
  const std::string_view word = leading_keyword(code);
  const size_t list = word == "import" ? 0 : word == "from" ? code.find(" import") : code.size();
  if (list >= code.size()) return {};
  Strings imports;
  std::string from;
  if (list > 0) {
    from = replace_all(code.substr(word.size(), list - word.size()), " ", "");
    imports.push_back(from);
    if (!ends_with(from, ".")) from += '.';
  }
  for (const std::string& item : split_list(line_after(code.substr(list), "import"), ",()")) {
    if (item != "*") imports.push_back(from + item.substr(0, item.find(' ')));
  }
  return imports;
}

Strings calls_in(const std::string& code) {
  Strings calls;
  for (size_t at = code.find('('); at != std::string::npos; at = code.find('(', at + 1)) {
    size_t start = at;
    while (start > 0 && is_in_python_name(code[start - 1])) --start;
    if (start == at) continue;
    if (start > 0 && code[start - 1] == '.') --start;
    calls.push_back(code.substr(start, at - start));
  }
  return calls;
}

bool is_opener(const std::string& call) {
  static const Strings openers =
      split("CDLL WinDLL LoadLibrary dlopen load_op_library import_module __import__", " ");
  return has(openers, call.substr(call[0] == '.' ? 1 : 0));
}

bool may_load_files(const std::string& call) {
  if (is_opener(call) || ends_with(call, "spec_from_file_location")) return true;
  if (!contains(call, "oad")) return false;
  const std::string name = lower(call);
  return contains(name, "lib") || contains(name, "dll") || contains(name, "extension");
}

bool has_a_choice(const std::string& code) {
  static const Strings words = {" if ", " and ", " or ", " for ", "lambda"};
  return any_of(words, [&](const std::string& word) { return contains(code, word); });
}

/// What the lines below the head of a compound statement belong to.
struct BlockScope {
  size_t indent = 0;
  Certainty reach = Certainty::Sure;
  std::string block;
  bool is_class = false;
};

BlockScope scope_below(const std::vector<CodeLine>& lines, size_t at, const BlockScope& outer) {
  const Strings words = split_list(replace_all(lines[at].code, "async ", ""), " ([");
  BlockScope scope{lines[at].indent, outer.reach, outer.block, outer.is_class};
  if (words.size() < 2 || (words[0] != "def" && words[0] != "class")) {
    scope.reach = std::min(outer.reach, reach_of_body(lines, at));
    return scope;
  }
  scope.is_class = words[0] == "class";
  if (outer.reach != Certainty::Never) scope.reach = Certainty::Sure;
  if (outer.block.empty()) scope.block = words[1];
  // One that is within a function runs only if something calls it.
  if (!outer.block.empty() && !outer.is_class)
    scope.reach = std::min(outer.reach, Certainty::Tried);
  if (outer.is_class && words[1] != "__init__") scope.block = ".";
  return scope;
}

}  // namespace

PythonSource read_source(std::string_view text) {
  const std::vector<CodeLine> lines = CodeLines(text).all;
  PythonSource source;
  std::vector<BlockScope> scopes(1);
  std::set<std::string> may_have_ended;
  for (size_t at = 0; at < lines.size(); ++at) {
    const CodeLine& line = lines[at];
    while (scopes.size() > 1 && scopes.back().indent >= line.indent) scopes.pop_back();
    const BlockScope scope = scopes.back();
    if (starts_a_block(line.code)) scopes.push_back(scope_below(lines, at, scope));
    const std::string_view word = leading_keyword(line.code);
    if (scope.reach == Certainty::Never || word == "def" || word == "class" || word == "async")
      continue;
    PythonStatement statement{scope.reach, imports_in(line.code), calls_in(line.code), line.names};
    if (may_have_ended.count(scope.block) != 0)
      statement.reach = std::min(scope.reach, Certainty::Tried);
    if (word == "return" || word == "yield") may_have_ended.insert(scope.block);
    statement.chooses = has_a_choice(line.code);
    statement.opens =
        any_of(statement.calls, is_opener) || contains(line.code, "ops.load_library(");
    source.loads_files = source.loads_files || any_of(statement.calls, may_load_files);
    if (!statement.imports.empty() || !statement.calls.empty() || !statement.names.empty())
      source.blocks[scope.block].push_back(std::move(statement));
  }
  return source;
}

}  // namespace gpustack
