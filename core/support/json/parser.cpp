#include "core/support/json/parser.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"

namespace boardwright {
namespace {

// The index just past the string or comment that starts at `at`, or `at` if none does.
std::size_t skip_string_or_comment(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
    if (rest.starts_with("/*")) return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    if (!rest.starts_with('"')) return at;
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\') ++at;
    }
    return std::min(at + 1, text.size());
}

std::string without_trailing_commas(std::string_view text) {
    std::string result(text);
    std::size_t comma = std::string::npos;
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if ((c == '}' || c == ']') && comma != std::string::npos) result[comma] = ' ';
        if (!is_space(c) && c != '/') comma = c == ',' ? at : std::string::npos;
        at = std::max(skip_string_or_comment(text, at), at + 1);
    }
    return result;
}

// Builds Nodes from the parser's events, asking the stream how far it has read to learn each one's line.
class TreeBuilder : public nlohmann::json::json_sax_t {
public:
    TreeBuilder(std::string_view text, const std::string& file, Problems& problems)
        : text_(without_trailing_commas(text)),
          stream_(text_),
          file_(std::make_shared<const std::string>(file)),
          problems_(problems) {}

    Node build() {
        nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true, true);
        return std::move(root_);
    }

    bool null() override { return add(Node::Type::Null, "null"); }
    bool boolean(bool value) override { return add(Node::Type::Boolean, value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(Node::Type::Number, std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Node::Type::Number, std::to_string(value)); }
    bool number_float(number_float_t value, const string_t& /*spelling*/) override {
        return add(Node::Type::Number, fmt::format("{}", value));
    }
    bool string(string_t& value) override { return add(Node::Type::String, value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Node::Type::Object); }
    bool start_array(std::size_t /*size*/) override { return open(Node::Type::Array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        key_line_ = line();
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        std::string cause = error.what();
        if (const std::size_t dash = cause.find(" - "); dash != std::string::npos) cause.erase(0, dash + 3);
        const bool lacks_comma = cause.starts_with("unexpected string literal; expected '}'") ||
                                 cause.starts_with("unexpected string literal; expected ']'");
        if (lacks_comma) cause += "; is a comma missing before this?";
        if (cause.find('\xE2') != std::string::npos) {
            cause += "; JSON takes only straight quotes";
        } else if (cause.starts_with("invalid literal")) {
            cause = "a bare word; keys and texts go in double quotes";
        } else if (cause.ends_with("or a literal")) {
            cause = cause.substr(0, cause.find("; expected")) + "; a value is missing";
        }
        refuse(trim(text_).empty() ? "the file is empty" : "not valid JSON: " + cause.substr(0, 200));
    }

private:
    struct Open {
        Node* node;
        std::unordered_map<std::string, int> key_lines;
    };

    [[noreturn]] void refuse(std::string message) {
        throw InputError(Problem{.file = *file_, .line = line(), .message = std::move(message)});
    }

    int line() {
        // The last character read may be the newline that ended a number.
        const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    Node& attach(Node node) {
        constexpr std::size_t longest_path = 120;
        node.place = {.file = file_, .line = line()};
        if (open_.empty()) return root_ = std::move(node);
        Node& parent = *open_.back().node;
        const std::string& above = parent.place.path;
        if (parent.is(Node::Type::Array)) {
            node.place.path = fmt::format("{}[{}]", above, parent.children.size()).substr(0, longest_path);
        } else {
            node.key = key_;
            node.place.line = key_line_;
            node.place.path = (above.empty() ? key_ : above + '.' + key_).substr(0, longest_path);
            const auto [first, is_new] = open_.back().key_lines.emplace(to_lower(key_), key_line_);
            if (!is_new) {
                problems_.add(node, fmt::format("this key is also given on line {}; keep one of them", first->second));
            }
        }
        return parent.children.emplace_back(std::move(node));
    }

    bool add(Node::Type type, std::string text) {
        attach({.type = type, .text = std::move(text)});
        return true;
    }

    bool open(Node::Type type) {
        if (open_.size() == max_config_nesting) refuse(fmt::format("nested more than {} deep", max_config_nesting));
        open_.push_back({.node = &attach({.type = type})});
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string text_;
    std::istringstream stream_;
    std::shared_ptr<const std::string> file_;
    Problems& problems_;
    Node root_;
    std::vector<Open> open_;
    std::string key_;
    int key_line_ = 1;
    int line_ = 1;
    std::streamoff counted_ = 0;
};

}  // namespace

Node parse_config(std::string_view text, const std::string& file, Problems& problems) {
    return TreeBuilder(text, file, problems).build();
}

}  // namespace boardwright
