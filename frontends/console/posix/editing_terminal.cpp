#include "frontends/console/editing_terminal.hpp"

#include <clocale>
#include <cstdio>
#include <histedit.h>

#include "core/support/strings.hpp"
#include "frontends/console/standard_output.hpp"

namespace boardwright::console {
namespace {

class EditingTerminal final : public StandardOutput {
public:
    explicit EditingTerminal(std::atomic<bool>& interrupted) : interrupted_(interrupted) {
        constexpr int lines_remembered = 500;
        // The console speaks UTF-8 whatever the locale, and libedit would drop an æ in the C locale.
        if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
        editor_.reset(el_init("boardwright", stdin, stdout, stderr));
        if (!editor_ || !history_) throw std::runtime_error("cannot start the line editor");
        HistEvent event{};
        history(history_.get(), &event, H_SETSIZE, lines_remembered);
        history(history_.get(), &event, H_SETUNIQUE, 1);
        el_set(editor_.get(), EL_EDITOR, "emacs");
        el_set(editor_.get(), EL_SIGNAL, 1);
        el_set(editor_.get(), EL_HIST, history, history_.get());
        el_set(editor_.get(), EL_CLIENTDATA, this);
        el_set(editor_.get(), EL_PROMPT, prompt_of);
        el_set(editor_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
        el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
        // At the prompt Ctrl-C is a key. As a signal, one that came between two reads would go unnoticed.
        el_set(editor_.get(), EL_SETTY, "-d", "-intr", nullptr);
        el_set(editor_.get(), EL_ADDFN, "drop-line", "Drop the line", drop_line);
        el_set(editor_.get(), EL_BIND, "^C", "drop-line", nullptr);
        el_source(editor_.get(), nullptr);
    }

    bool is_interactive() const override { return true; }

    std::optional<std::string> read_line(const std::string& prompt) override {
        prompt_ = prompt;
        // The keys are taken raw before the prompt shows, so that none typed at the sight of it is lost.
        el_set(editor_.get(), EL_PREP_TERM, 1);
        int count = 0;
        const char* typed = el_gets(editor_.get(), &count);
        el_set(editor_.get(), EL_PREP_TERM, 0);
        if (typed == nullptr) {
            write("\n");
            return interrupted_ ? std::optional<std::string>("") : std::nullopt;
        }
        std::string line(trim(typed));
        HistEvent event{};
        if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
        return line;
    }

private:
    static EditingTerminal& owner_of(EditLine* editor) {
        void* owner = nullptr;
        el_get(editor, EL_CLIENTDATA, &owner);
        return *static_cast<EditingTerminal*>(owner);
    }

    static char* prompt_of(EditLine* editor) { return owner_of(editor).prompt_.data(); }

    static unsigned char drop_line(EditLine* editor, int /*key*/) {
        owner_of(editor).interrupted_ = true;
        return CC_EOF;
    }

    std::atomic<bool>& interrupted_;
    std::string prompt_;
    std::unique_ptr<::History, void (*)(::History*)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
};

}  // namespace

std::unique_ptr<Terminal> open_editing_terminal(std::atomic<bool>& interrupted) {
    return std::make_unique<EditingTerminal>(interrupted);
}

}  // namespace boardwright::console
