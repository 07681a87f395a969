// @begin take
class Take {
public:
    Take(int number) { number_ = number; }

private:
    const int number_ = 0;
};
// @end take

int main() {
    Take take(1);
}
