#include <iostream>
#include <queue>
#include <stack>
#include <string>

int main() {
    // @begin serve
    std::queue<std::string> waiting;
    waiting.push("Ana");
    waiting.push("Ben");
    waiting.push("Cleo");

    std::stack<std::string> sales;
    while (!waiting.empty()) {
        const std::string name = waiting.front();
        waiting.pop();
        std::cout << "Sold to " << name << '\n';
        sales.push(name);
    }

    while (!sales.empty()) {
        std::cout << "Undid the sale to " << sales.top() << '\n';
        sales.pop();
    }
    // @end serve
}
