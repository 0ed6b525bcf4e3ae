#include "cover/answer.hpp"

#include "common/identity.hpp"
#include "cover/costs.hpp"
#include "dlx/formats.hpp"

namespace dlx::app {

Answer::Answer(const Problem& problem, Output& output, std::optional<Json> identity, std::uint64_t printed)
    : problem_(problem), output_(&output), identity_(std::move(identity)), printed_(printed), opened_(printed > 0) {}

void Answer::add(std::span<const Option> options, std::string_view heading) {
    const std::scoped_lock lock(writing_);
    if (identity_) {
        add_json(options);
    } else if (output_ != nullptr) {
        scratch_.assign(printed_ > 0 ? 1 : 0, '\n');
        if (!heading.empty()) scratch_.append(heading).push_back('\n');
        for (const Option option : options) scratch_.append(text_of(option)).push_back('\n');
        output_->write(scratch_);
    }
    ++printed_;
}

void Answer::add_json(std::span<const Option> options) {
    Json texts = Json::array();
    Cost cost = 0;
    for (const Option option : options) {
        texts.push(text_of(option));
        cost += problem_.cost(option);
    }
    Json solution = Json::object();
    set_cost(solution, "cost", {cost, problem_.cost_decimals()});
    solution.set("numbers", option_numbers(options));
    solution.set("options", std::move(texts));
    output_->write(opened_ ? "," : opening() + "\"solutions\":[");
    opened_ = true;
    output_->write(solution.dump());
}

void Answer::add_text(std::string_view text) {
    if (output_ != nullptr && !identity_) output_->write(text);
}

void Answer::flush() {
    const std::scoped_lock lock(writing_);
    if (output_ != nullptr) output_->flush();
}

void Answer::close(const Json& members) {
    if (!identity_) return;
    output_->write(opened_ ? "]," : opening() + "\"solutions\":[],");
    output_->write(members.line().substr(1));
}

std::string Answer::opening() const {
    std::string text = identity_->dump();
    text.back() = ',';
    return text;
}

const std::string& Answer::text_of(Option option) {
    texts_.resize(problem_.option_count());
    std::string& text = texts_[index(option)];
    if (text.empty()) text = write_option(problem_, option);
    return text;
}

void refuse_json(std::string_view answer) {
    if (answer.starts_with('{') && answer.find(R"("dlx-result")") != std::string_view::npos)
        throw ParseError(1, "this is JSON; give the answer as it is printed without --json");
}

}  // namespace dlx::app
