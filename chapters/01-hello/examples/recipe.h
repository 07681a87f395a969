// What one person needs: grams of flour and millilitres of milk.
#define FLOUR_EACH 50
#define MILK_EACH 125
