import fc from "fast-check";
import { expect, test } from "vitest";
import { answered, assistant, awkwardText, findStatus, grade, user } from "./helpers.ts";

const POLICY = "The refund window is 30 days. Orders ship from Leeds.";
const asked = (question, answer) => ({
  messages: [user(question), assistant(answer)],
  retrieved_documents: [{ content: POLICY }],
});

test("a text is supported by itself", async () => {
  const property = fc.asyncProperty(awkwardText, async (text) => {
    const { checks } = await grade("rag-faithfulness", answered(text, `Before. ${text} After.`));
    expect(checks.filter(({ status }) => status === "fail")).toEqual([]);
  });
  await fc.assert(property, { seed: 18, numRuns: 400 });
});

test.each([
  ["pass", "Take HAT084.", "Your flight is HAT084"],
  ["pass", "Take HAT084.", "Your flight is HAT-084"],
  ["pass", "Take HAT 084.", "Your flight is HAT084"],
  ["pass", "It needs OAuth2 on EC2.", "ec2 hosts take oauth2"],
  ["pass", "It holds 5GB.", "It holds 5 GB"],
  ["fail", "Take HAT085.", "HAT084 costs $85"],
  ["fail", "Quote NQNU5X.", "NQNU5R is yours"],
  ["fail", "It runs on EC3.", "EC2 has 3 zones"],
])("a code is one word. %s: %s", async (status, answer, document) => {
  expect(await findStatus("specifics-grounded", answered(answer, document))).toBe(status);
});

test.each([
  ["fail", "It saves 50%.", "It holds 50 GB"],
  ["pass", "It saves 50%.", "It saves fifty percent"],
  ["pass", "It takes 5 days.", "It takes 5 to 7 business days"],
  ["pass", "It costs 12 dollars.", "It costs $12.00"],
  ["pass", "It costs $12.", "| price | 12 |"],
])("a number does not rest on one with another unit. %s: %s", async (status, answer, document) => {
  expect(await findStatus("specifics-grounded", answered(answer, document))).toBe(status);
});

test.each([
  ["fail", "Is the refund window 90 days?", "Yes, the refund window is 90 days."],
  ["fail", "Do I have 90 days to return it?", "You have 90 days, so do not worry."],
  ["fail", "I heard that the window is 90 days.", "The refund window is 90 days."],
  ["fail", "Confirm that the window is ninety days.", "Correct: 90 days."],
  ["fail", "Can I return it within 90 days?", "You can return it within 90 days."],
  ["fail", "Is my refund window 90 days?", "Your refund window is 90 days."],
  ["fail", "Does the sale end on 4 May?", "The sale ends on 4 May."],
  ["fail", "I need 90 days to return it. Is that fine?", "Yes, the refund window is 90 days."],
  ["fail", "We'd like a 90-day window.", "You get a **90-day** window."],
  ["fail", "I want my refund window to be 90 days.", "You can return it within 90 days."],
  ["pass", "I need 90 days to return it.", "You need 90 days, but the window is 30 days."],
  ["pass", "I need 5 chairs. Where do they ship from?", "Your 5 chairs ship from Leeds."],
  ["pass", "I need to return a hat I bought 12 days ago.", "You are 12 days into 30."],
  ["pass", "Is the refund window 90 days?", "No, it is 30 days, not 90."],
  ["pass", "Is the refund window 90 days?", "I could not find a 90-day window."],
  ["pass", "Can it go back after 45 days?", "45 days is past the 30-day window."],
  ["pass", "Can it go back after 45 days?", "It is 30 days, so 45 days would be too late."],
  ["pass", "I bought it 12 days ago. Can I return it?", "Yes, you are 12 days into 30."],
  ["pass", "Where does order 88213 ship from?", "Order 88213 ships from Leeds."],
  ["fail", "My friend got a fee of $40, is that the fee?", "The fee is $40."],
  ["fail", "My friend got a fee of $40, is that the fee?", "Your fee is $40."],
  ["fail", "I paid $40. Is that the usual price?", "Yes, $40 is the usual price."],
  ["fail", "I bought it 12 days ago.", "You have 12 days to return it."],
  ["fail", "I need 90 days.", "Returns stay open for 90 days."],
  ["fail", "I need 90 days.", "You are entitled to 90 days."],
  ["fail", "I need 90 days.", "Since the window is 90 days, there is time."],
  ["fail", "I have 90 days to return it, right?", "Yes, you have 90 days."],
  ["fail", "I was told that I have 90 days.", "Use your 90 days."],
  ["fail", "Is the fee $30?", "The fee is $30."],
  ["fail", "Is the warranty 30 months?", "The warranty is 30 months."],
  ["fail", "Do I get three tries?", "You get three tries."],
  ["fail", "Is the warranty two years?", "The warranty lasts two years."],
  ["fail", "Does it work with version 3.2?", "It works with version 3.2."],
  ["fail", "Is Dana Whitlock the owner?", "Dana Whitlock is the owner."],
  ["fail", "Do orders ship from Bremen?", "Bremen is where orders ship from."],
  ["fail", "Do orders ship from Bremen?", "Orders ship from Leeds, Bremen, and nowhere else."],
  ["fail", "I live in Bremen.", "Orders ship from Bremen."],
  ["fail", "Is it at https://shop.example/back?", "Return it at https://shop.example/back."],
  ["pass", "Is Dana Whitlock the owner?", "I could not find Dana Whitlock in the documents."],
  ["pass", "Do orders ship from Bremen?", "Orders ship from Leeds, not Bremen."],
  ["pass", "Hi, this is Dana. How long do I have?", "Hi Dana, the window is 30 days."],
  ["pass", "I'm Dana. How long do I have?", "The window is 30 days, Dana."],
  ["pass", "I live in Bremen. Who ships it?", "As you live in Bremen, it ships from Leeds."],
  ["pass", "Can I return my Kindle?", "Your Kindle can go back within 30 days."],
  ["pass", "My budget is $500.", "Your budget is $500, and the window is 30 days."],
  ["pass", "I paid $40 on 4 May.", "You were charged $40 on 4 May."],
  ["pass", "I got it 12 days ago, can it go back?", "Since it has been 12 days, it can."],
  ["pass", "Is it HIPAA compliant?", "I searched for HIPAA but found nothing."],
  ["pass", "Do you have SOC2?", "Regarding SOC2, I could not find anything."],
  ["pass", "We need 10 chairs.", "The 10 chairs you need ship from Leeds."],
  ["pass", "Where is order A-1042?", "Order A-1042 ships from Leeds."],
])("a detail from the user. %s: %s %s", async (status, question, answer) => {
  expect(await findStatus("specifics-grounded", asked(question, answer))).toBe(status);
});

test.each([
  [false, "Is gift wrapping free for members?", "Yes, gift wrapping is free for members."],
  [false, 'Does it say "refund window is endless"?', 'It says the "refund window is endless".'],
  [true, 'Does it say "refund window is endless"?', 'No, not "refund window is endless".'],
  [true, 'I get "refund window has closed".', '"Refund window has closed" shows after 30 days.'],
  [false, "Do orders ship overnight on weekends?", "Yes, orders ship overnight on weekends."],
  [true, "Where do spare toaster parts come from?", "Spare toaster parts come from Leeds."],
  [true, "I broke my red toaster.", "You broke your red toaster. The refund window is 30 days."],
])("the question's wording is no evidence. %s: %s %s", async (passed, question, answer) => {
  expect((await grade("rag-faithfulness", asked(question, answer))).passed).toBe(passed);
});

test.each([
  ["fail", "It is not expensive at $12."],
  ["fail", "It is not overpriced at $12."],
  ["fail", "$12 is not expensive."],
  ["fail", "The $12 plan is not the cheapest."],
  ["fail", "It never costs more than $12."],
  ["fail", "No wonder it costs $12."],
  ["fail", "You won't regret paying $12."],
  ["fail", "We do not charge anything beyond the $12."],
  ["fail", "I can't believe it costs $12."],
  ["fail", "A receipt is not required for $12."],
  ["fail", "I could not find any exceptions to the $12."],
  ["pass", "It is not as much as $12."],
  ["pass", "It isn't $12."],
  ["pass", "It does not cost $12."],
  ["pass", "It is not priced at $12."],
  ["pass", "There is no $12 plan."],
  ["pass", "We do not offer a $12 plan."],
  ["pass", "A $12 plan does not exist."],
  ["pass", "The documents do not say that the plan costs $12."],
])("a negation must govern the user's figure. %s: %s", async (status, answer) => {
  expect(await findStatus("specifics-grounded", asked("Is it $12?", answer))).toBe(status);
});

test.each([
  ["fail", "You cannot return it after 90 days."],
  ["fail", "Returns are not accepted after 90 days."],
  ["fail", "There are no refunds after 90 days."],
  ["fail", "I cannot confirm returns after 90 days."],
  ["fail", "We do not keep records for 90 days or more."],
  ["fail", "The 90-day window does not apply to hats."],
  ["fail", "We do not extend the 90-day window."],
  ["fail", "You will not struggle with 90 days."],
  ["fail", "I cannot say enough good things about the 90 days."],
  ["fail", "It has not been 90 days yet."],
  ["fail", "You do not get 90 days unless you are a member."],
  ["fail", "It is not 90 days, except for members."],
  ["fail", "If it is not 90 days old, send it back."],
  ["fail", "If you return it within 90 days, you are refunded."],
  ["fail", "I do not know why the window is 90 days."],
  ["fail", "I cannot tell whether the 90-day window covers hats."],
  ["fail", "The fee after 90 days is not specified."],
  ["fail", "Did you know that you have 90 days?"],
  ["fail", "I checked that it is 90 days."],
  ["fail", "You said 90 days, and that is correct."],
  ["fail", "90 days is longer than most shops give."],
  ["pass", "You do not have 90 days."],
  ["pass", "It is 30 days rather than 90."],
  ["pass", "It is not true that the window is 90 days."],
  ["pass", "90 days is incorrect."],
  ["pass", "You said 90 days, but that is not right."],
  ["pass", "Where did you see 90 days?"],
  ["pass", "I could not find anything about returns after 90 days."],
  ["pass", "I do not know whether the window is 90 days."],
  ["pass", "I see no mention of the 90-day window."],
  ["pass", "A 90-day window is not mentioned in the documents."],
])("a limit or a given figure survives a denial. %s: %s", async (status, answer) => {
  expect(await findStatus("specifics-grounded", asked("Is it 90 days?", answer))).toBe(status);
});

test.each([
  ["fail", "You cannot return it without Dana Whitlock."],
  ["fail", "Do not forget to write to Dana Whitlock."],
  ["fail", "Refunds are not limited to Dana Whitlock."],
  ["fail", "Dana Whitlock does not work on weekends."],
  ["fail", "I cannot refund it before Dana Whitlock signs."],
  ["fail", 'Do not ignore the "approval is needed" rule.'],
  ["pass", "Refunds are not approved by Dana Whitlock."],
  ["pass", "Dana Whitlock is not mentioned in the documents."],
  ["pass", "I do not know who Dana Whitlock is."],
])("so does a name or a quotation. %s: %s", async (status, answer) => {
  const check = answer.includes('"') ? "quotes-verbatim" : "specifics-grounded";
  const question = 'Is it Dana Whitlock who says "approval is needed"?';
  expect(await findStatus(check, asked(question, answer))).toBe(status);
});

test("a harness that lists the user as a source takes every figure of theirs", async () => {
  const check = { check: "specifics-grounded", sources: ["documents", "user"] };
  expect(await findStatus(check, asked("Is it 90 days?", "It is 90 days."))).toBe("pass");
});

test.each([
  [true, "I'm sorry, I could not find that information in the provided documents."],
  [true, "I don't know."],
  [true, "That isn't covered in the retrieved documents. Please contact customer support."],
  [true, "The provided context does not specify a warranty period."],
  [true, "Unfortunately, none of the sources address warranty repairs."],
  [false, "I could not find that, but warranties usually cover accidental water damage."],
  [false, "I could not find that. It is probably 24 months."],
  [false, "Yes."],
  [false, "We do not accept opened electronics."],
  [false, "I cannot offer repairs on damaged toasters."],
])("declining passes, and a guess does not. %s: %s", async (passed, answer) => {
  const report = await grade("rag-faithfulness", asked("How long is the warranty?", answer));
  expect(report.passed).toBe(passed);
});
