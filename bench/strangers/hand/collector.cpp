#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n;
  scanf("%d", &n);
  std::vector<std::vector<double>> shops;
  for (double price; scanf("%lf", &price) == 1;) {
    std::vector<double> shop(n + 1);
    double sum = 0;
    for (int card = 0; card < n; ++card) scanf("%lf", &shop[card]), sum += shop[card];
    for (int card = 0; card < n; ++card) shop[card] /= sum;
    shop[n] = price;
    shops.push_back(shop);
  }
  std::vector<double> best(1u << n);
  for (int have = (1 << n) - 2; have >= 0; --have) {
    best[have] = 1e300;
    for (const auto& shop : shops) {
      double total = shop[n], fresh = 0;
      for (int card = 0; card < n; ++card)
        if (!(have >> card & 1)) total += shop[card] * best[have | 1 << card], fresh += shop[card];
      best[have] = std::min(best[have], total / fresh);
    }
  }
  printf("%.9f\n", best[0]);
}
