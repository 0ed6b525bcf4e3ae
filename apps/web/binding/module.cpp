// The one function that JavaScript calls, and how it fails.

#include <new>

#include "common/format_names.hpp"
#include "dlx/sudoku/text.hpp"
#include "request.hpp"

namespace dlx::web {
namespace {

using Choices = std::vector<Json>;

Json choice_of(std::string_view key, const Json& value) { return Json::object({{key, value}}); }

/// The changes to the request that would settle the reader's doubt.
Choices choices_after(const sudoku::ReadError& error) {
    using Kind = sudoku::ReadError::Kind;
    if (error.kind() == Kind::ambiguous_zero) return {choice_of("zero", "blank"), choice_of("zero", "digit")};
    if (error.kind() == Kind::unknown_rule) return {choice_of("skipUnknown", true)};
    if (error.kind() != Kind::ambiguous_form) return {};
    return {choice_of("format", name_of(error.choices()[0])), choice_of("format", name_of(error.choices()[1]))};
}

Json fault_in_text(const ParseError& error, const Choices& choices) {
    return Json::object({{"error", error.what()}, {"line", error.line()}, {"choices", choices}});
}

Json answer(std::string_view name, std::string_view request, Reporter reporter) {
    try {
        for (const std::span<const Question> questions : {sudoku_questions(), cover_questions()}) {
            for (const Question& question : questions) {
                if (question.name == name) return question.answer({Json::parse(request), reporter});
            }
        }
        throw Error("there is no question " + quote(name));
    } catch (const sudoku::ReadError& error) {
        return fault_in_text(error, choices_after(error));
    } catch (const AmbiguousFormat& error) {
        return fault_in_text(error, {choice_of("format", name_of_format(error.one())),
                                     choice_of("format", name_of_format(error.other()))});
    } catch (const ParseError& error) {
        return fault_in_text(error, {});
    } catch (const std::bad_alloc&) {
        return Json::object({{"error", "out of memory"}});
    } catch (const std::exception& error) {
        return Json::object({{"error", error.what()}});
    }
}

}  // namespace
}  // namespace dlx::web

/// The answer lasts until the next call.
extern "C" const char* dlx_ask(const char* name, const char* request, dlx::web::Reporter reporter) {
    static std::string answer;
    answer = dlx::web::answer(name, request, reporter).dump();
    return answer.c_str();
}
