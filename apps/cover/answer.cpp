#include "cover/answer.hpp"

#include "dlx/formats.hpp"

namespace dlx::app {

void Answer::add(std::span<const Option> options, std::string_view heading, const Count& symmetries) {
    const std::scoped_lock lock(writing_);
    if (json_) {
        Decimal cost{0, file_.problem.cost_decimals()};
        for (const Option option : options) cost.units += file_.problem.cost(option);
        output_->write(json_->solution(
            shown(options), cost, [this](Option option) -> auto& { return text_of(option); }, symmetries));
    } else if (output_ != nullptr) {
        scratch_.assign(printed_ > 0 ? 1 : 0, '\n');
        if (!heading.empty()) scratch_.append(heading).push_back('\n');
        for (const Option option : shown(options)) scratch_.append(text_of(option)).push_back('\n');
        output_->write(scratch_);
    }
    ++printed_;
}

void Answer::add_text(std::string_view text) {
    if (output_ != nullptr && !json_) output_->write(text);
}

void Answer::flush() {
    const std::scoped_lock lock(writing_);
    if (output_ != nullptr) output_->flush();
}

void Answer::close(const Ending& ending) {
    if (json_) output_->write(json_->end(ending.members, ending.status, ending.count, ending.statistics));
}

std::span<const Option> Answer::shown(std::span<const Option> options) {
    if (program().variables.empty()) return options;
    shown_.assign(options.begin(), options.end());
    std::erase_if(shown_, [this](Option option) { return program().is_helper(option); });
    return shown_;
}

const std::string& Answer::text_of(Option option) {
    texts_.resize(file_.problem.option_count());
    std::string& text = texts_[index(option)];
    if (text.empty()) text = write_option(file_.problem, option, program());
    return text;
}

void refuse_json(std::string_view answer) {
    if (answer.starts_with('{') && answer.find(R"("dlx-result")") != std::string_view::npos)
        throw ParseError(1, "this is JSON; give the answer as it is printed without --json");
}

}  // namespace dlx::app
