#include <wend/text/instance_input.hpp>

#include "splitter.hpp"

namespace wend::detail {

InstanceInput::InstanceInput(const std::string& argument, Options options, Note note) {
  const bool piped = argument == "-";
  std::unique_ptr<Source> source = piped ? Source::from_standard_input() : Source::from_file(argument);
  const bool literal = !source;
  if (literal) source = Source::from_text("<argument>", argument);
  splitter_ = std::make_unique<Splitter>(std::move(source), piped || literal ? "" : argument, std::move(options),
                                         std::move(note));
  if (literal) splitter_->argument = argument;
}

InstanceInput InstanceInput::from_text(std::string text, Options options, Note note) {
  return InstanceInput(std::make_unique<Splitter>(Source::from_text("<text>", std::move(text)), "", std::move(options),
                                                  std::move(note)));
}

InstanceInput::Whole InstanceInput::read_whole(const std::string& argument) {
  const bool piped = argument == "-";
  const std::unique_ptr<Source> source = piped ? Source::from_standard_input() : Source::from_file(argument);
  if (!source) return {"<argument>", "", argument};
  Whole whole{source->name(), piped ? "" : argument, ""};
  for (std::string_view bytes; !(bytes = source->next_undecoded()).empty();) whole.bytes += bytes;
  return whole;
}

InstanceInput::InstanceInput(const Whole& whole, Options options, Note note)
    : splitter_(std::make_unique<Splitter>(Source::from_text(whole.name, whole.bytes), whole.path, std::move(options),
                                           std::move(note))) {
  if (whole.name == "<argument>") splitter_->argument = whole.bytes;
}

InstanceInput::InstanceInput(std::unique_ptr<Splitter> splitter) : splitter_(std::move(splitter)) {}
InstanceInput::InstanceInput(InstanceInput&&) noexcept = default;
InstanceInput& InstanceInput::operator=(InstanceInput&&) noexcept = default;
InstanceInput::~InstanceInput() = default;

void InstanceInput::set_encoding(std::string name) { splitter_->set_encoding(std::move(name)); }
void InstanceInput::set_other_inputs(std::vector<std::string> paths) { splitter_->set_other_inputs(std::move(paths)); }
std::string InstanceInput::cause_if_none() const { return splitter_->cause_if_none(); }
bool InstanceInput::next(FunctionRef<void(Reader&)> read) { return splitter_->next(read); }
bool InstanceInput::buffered() const { return splitter_->buffered(); }
std::string InstanceInput::last_text() const { return splitter_->last_text(); }
std::string_view InstanceInput::last_lines() const { return splitter_->last_lines(); }
std::string InstanceInput::last_files() { return splitter_->last_files(); }
InstanceInput::Options InstanceInput::last_options() const { return splitter_->last_options(); }
bool InstanceInput::keeps_state() const { return splitter_->keeps_state(); }
std::chrono::steady_clock::time_point InstanceInput::last_waited() const { return splitter_->last_waited(); }
void InstanceInput::forget_last() { splitter_->forget_last(); }
void InstanceInput::set_poll(std::function<void(std::size_t)> poll) { splitter_->set_poll(std::move(poll)); }

}  // namespace wend::detail
