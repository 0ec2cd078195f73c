#include "json.hpp"

#include <nlohmann/json.hpp>

namespace wend::test {

struct Json::Value {
  nlohmann::json json;
};

Json::Json(const std::string& text) : value_(new Value{nlohmann::json::parse(text)}) {}

bool Json::has(const std::string& key) const { return value_->json.contains(key); }

Json Json::operator[](const std::string& key) const {
  return Json(std::make_shared<const Value>(Value{value_->json.at(key)}));
}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  for (const nlohmann::json& item : value_->json) all.push_back(Json(std::make_shared<const Value>(Value{item})));
  return all;
}

std::string Json::text() const {
  return value_->json.is_string() ? value_->json.get<std::string>() : value_->json.dump();
}

std::vector<std::string> Json::texts() const {
  std::vector<std::string> all;
  for (const Json& item : items()) all.push_back(item.text());
  return all;
}

double Json::number() const { return value_->json.get<double>(); }

}  // namespace wend::test
