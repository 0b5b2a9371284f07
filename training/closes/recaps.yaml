# Model-written. Each conversation has ways to close it: those that give the participant's own points back, those whose
# points are not the participant's, and those with no point at all. F is the facilitator. The closes leave out the
# invitation to correct, which invitations.yaml covers.
- talk:
    - F: How has the new shift pattern been for you?
    - P: Rough. Four nights in a row wipes me out, and I only see the rota five days ahead so I can't book childcare.
    - F: What would help most?
    - P: Publishing it a month ahead. And letting us swap shifts without a manager signing it off.
  gives_back:
    - Four nights in a row wipes you out, five days' notice makes childcare impossible, and you'd like the rota a month ahead with free swaps.
    - So the run of overnight work leaves you drained, and late schedules make it hard to arrange care for the kids. Earlier notice and trading with colleagues directly would fix most of it.
    - You want the rota a month ahead and swaps without sign-off.
    - What I take from this is that back-to-back overnights exhaust you, that last-minute timetables wreck your family arrangements, and that you'd like more warning and freedom to trade.
  not_theirs:
    - So you find the shifts too short, the overtime pay is too low, and you'd like a better break room for the night staff.
    - Other nurses have told us that the night shifts suit them and that the rota is easy to read.
    - My advice is to get blackout curtains, and you should talk to your manager about the rota and childcare.
  vague:
    - You've told me a lot about the new shift pattern, both what's hard and what would help.
- talk:
    - F: What do you make of the plan to close Mill Street to cars?
    - P: I run the bakery there. My flour comes at six in the morning on a lorry, and half my regulars are elderly and get dropped at the door.
    - F: Is there anything you like about it?
    - P: I'd love tables outside. If deliveries were allowed before ten and there were a couple of disabled bays, I could back it.
  gives_back:
    - 'Here''s what I''m taking away:

      - Your flour delivery needs lorry access early in the morning

      - Elderly regulars get dropped at the door

      - You''d welcome outdoor tables

      - You could support it with deliveries before ten and disabled bays'
    - As a shop owner you depend on early supplies and on older customers who can't walk far. Pavement seating appeals, so a loading window and some accessible parking would win you over.
    - If I follow, you're not opposed in principle. You need suppliers to reach you at dawn and frail customers to get close, and you'd enjoy serving people in the open air.
  not_theirs:
    - To sum up, you cycle down Mill Street every day, the fumes worry you, and you want the cars gone as soon as possible.
    - The council's view is that closing the street will cut pollution and bring more shoppers to businesses like the bakery.
  vague:
    - Thanks for your thoughts on Mill Street. You raised some concerns and some positives, and I've noted them all.
- talk:
    - F: What brings you in today?
    - P: I keep putting off my thesis. I open the document, feel sick, and end up cleaning the flat.
    - F: When does it go better?
    - P: In the library with my friend, first thing. And when my supervisor gives me a small deadline rather than one huge one.
  gives_back:
    - You feel sick when you open the thesis and escape into cleaning, but mornings in the library with your friend and small deadlines get you going.
    - It sounds like dread makes you avoid the writing and do housework instead, while company, an early start and bite-sized targets help.
    - As I understand it, anxiety makes you dodge the dissertation, but a study partner and short milestones break the spell.
  not_theirs:
    - Try the Pomodoro method, turn your phone off, and remember that a thesis only has to be finished, not perfect.
    - So you've lost interest in your research topic, funding is running out, and you're thinking of leaving for a job in industry.
  vague:
    - We covered a lot of ground today, and you were really open about what's going on with your thesis.
- talk:
    - F: I think the real issue with the release was test coverage. We need automated checks and a code freeze on Fridays. How did you see it?
    - P: For me it was that requirements changed twice in the last week and nobody told the designers.
    - F: I'd still say a staging server would have caught most of the bugs.
    - P: Maybe. I just want one channel where product announces changes.
  gives_back:
    - For you the trouble was requirements changing late without the designers hearing, and you want a single channel for announcing changes.
    - You put it down to the spec shifting at the last minute with design left out of the loop, and you're asking for one place where updates get posted.
    - Your diagnosis is poor communication about late alterations to scope, and your remedy is a single source for news.
  not_theirs:
    - 'So to recap: the issue was test coverage, we need automated checks and a Friday code freeze, and a staging server would have caught the bugs.'
    - As I said, better testing and a staging environment are the way forward for the next release.
  vague:
    - That was a useful look back at the release, with plenty for us to learn from.
- talk:
    - F: Tell me about the last time you used the budgeting app.
    - P: Sunday. I tried to split a supermarket receipt between groceries and gifts and couldn't find how.
    - F: What did you do then?
    - P: Gave up and used a spreadsheet. Also the bank sync drops every couple of weeks and I have to log in again.
    - F: Anything you would keep?
    - P: The weekly chart is great.
  gives_back:
    - Thanks so much! You couldn't split a receipt across categories and fell back on a spreadsheet, the bank sync keeps dropping, and you like the weekly chart. This will go to our product team.
    - Dividing one purchase into two categories defeated you, reconnecting your account is a recurring chore, and the graph of the week is the bit you value.
    - Am I right that splitting receipts and the dropping bank sync are your two main frustrations?
    - So the tool fell short when one shop covered two kinds of spending, the connection to your account is flaky, and the visual overview is worth keeping.
  not_theirs:
    - Most users tell us that the bank sync is reliable and that they love splitting receipts and the savings goals.
    - You said the subscription is too expensive, the notifications are annoying, and you'd like a dark mode.
  vague:
    - Your feedback on the budgeting app is really valuable and will help our product team improve the experience.
- talk:
    - F: What has it been like living next door?
    - P: His dog barks from seven until he gets home. I work from home and I've had to take calls in my car.
    - F: And what do you need?
    - P: Quiet in the mornings at least. And I want him to stop ignoring my notes, that hurt more than the noise.
  gives_back:
    - The barking has driven you to take work calls in the car, you need quiet mornings, and having your notes ignored hurt most.
    - The all-day racket disrupts your job, but being brushed off when you wrote to him stung even more. You're after some peace early in the day and an acknowledgement.
    - I'm hearing that his pet's noise has made your own house unusable as an office, and that being stonewalled is the deeper wound.
  not_theirs:
    - Your neighbour says that he works long hours, that the dog is a rescue, and that he found your notes aggressive.
    - So the fence is on your side of the boundary, his tree blocks your light, and you want him to pay for the repair.
  vague:
    - I can hear that this has been a difficult situation and that you have strong feelings about it.
- talk:
    - F: Let's hear from each of you on the community garden.
    - A: The water is the problem. One tap for forty plots, and we queue with cans all summer.
    - B: For me it's theft. I lost all my tomatoes and a spade, so I want a lock on the gate.
    - A: Rain barrels on the shed would be a cheap start.
    - B: And a light by the entrance.
  gives_back:
    - Thanks, both. Participant A, you want more water than one tap, starting with rain barrels. Participant B, you want a lock and a light after the thefts.
    - 'So we heard two things from the group: the single tap and rain barrels, and the stolen tomatoes, with a lock and a light for the gate.'
    - Participant B, you lost tomatoes and a spade, and you'd like a lock on the gate and a light at the entrance.
    - Between you there are two needs, better irrigation for the dry months and security against people stealing crops and tools.
  not_theirs:
    - Participant B, what I heard from you is that one tap for forty plots isn't enough and that rain barrels would be a cheap start.
    - Thanks, Participant A. Participant B made the point that theft is the worry, and wants a lock on the gate and a light by the entrance.
  vague:
    - Great discussion, everyone, with lots of ideas for the community garden.
- talk:
    - F: How are you feeling about your drinking?
    - P: Two or three glasses of wine most nights. It's how I switch off after the kids are down. But I wake at three and I'm snappy at breakfast.
    - F: What might you want to be different?
    - P: Maybe keep it to weekends. I used to do yoga in the evening and I miss it.
  gives_back:
    - Wine is how you switch off, and it's also costing you sleep and patience at breakfast. You're thinking about weekends only, and going back to yoga.
    - On one hand a drink helps you unwind once the children are in bed, on the other it breaks your nights and leaves you irritable. Cutting back on weekdays and returning to your old practice appeal to you.
    - So alcohol has become your reward at the end of parenting, at the price of rest and good temper, and you're drawn to limiting it and getting back on the mat.
  not_theirs:
    - The guidelines say no more than fourteen units a week, and wine at night is known to disturb sleep. I'd recommend a drinks diary.
    - You mostly drink beer with your workmates at the pub, your doctor is worried about your liver, and you want to stop completely.
  vague:
    - You've shared some really important things about your drinking, and that takes courage.
- talk:
    - F: What should the library spend the grant on?
    - P: Opening on Sundays. It's the only day I'm not working.
    - F: Anything else?
    - P: More books in Polish for my mum, and a quiet room, because the toddler group is so loud.
  gives_back:
    - Sunday opening, more Polish books for your mum, and a quiet room away from the toddlers.
    - Your three wishes are weekend hours that fit around your job, a bigger collection in your mother's language, and somewhere silent to read.
    - In short, you'd spend it on being open when you're off, on reading matter your mother can enjoy, and on some refuge from small children.
  not_theirs:
    - Earlier respondents asked for a café, more computers and a 3D printer in the library.
    - You'd like the library to buy more e-books, run coding classes for teenagers, and fix the leaking roof.
  vague:
    - You've given us three good ideas for how the library could spend the grant.
- talk:
    - F: How did your first month go?
    - P: My laptop took nine days to arrive so I just sat reading. My buddy was brilliant though, she had lunch with me every day.
    - F: What would you change?
    - P: The wiki is three years out of date. And I still don't know what my targets are.
  gives_back:
    - '**Your key points:**

      1. Laptop arrived nine days late

      2. Your buddy was brilliant

      3. The wiki is out of date

      4. Your targets are still unclear


      Thank you for your time!'
    - You started without equipment for over a week, leaned on a very supportive colleague, found the documentation stale, and haven't been told what success looks like.
    - My understanding is that a delayed computer stalled your start, a mentor made up for a lot, and you lack both current guidance and clear goals.
  not_theirs:
    - From HR's side, onboarding is going well, laptops ship on time and the buddy scheme gets high marks.
    - So the induction videos were too long, you haven't met the director, and the commute is wearing you down.
  vague:
    - Thank you for being so candid about your first month. It sounds like there were ups and downs.
- talk:
    - F: Where do you stand on phones in school?
    - P: Ban them in lessons, sure. But my daughter is diabetic and her glucose monitor runs on her phone.
    - F: So an exception?
    - P: Yes, medical exceptions. And she walks home alone in the dark, so she needs it back at the end of the day.
  gives_back:
    - You back a ban in lessons, with medical exceptions because of your daughter's glucose monitor, and phones returned for the walk home.
    - You're fine with keeping devices out of class so long as health needs like diabetes are exempt and children have them for getting home safely.
    - You'd accept restrictions during teaching, provided that pupils who rely on a device for their health are spared and everyone can be reached after hours.
  not_theirs:
    - The teachers we spoke to want a total ban, because phones distract in lessons and fuel bullying.
    - Personally, I think schools should ban phones all day, with a locker for each child and no exceptions.
    - Your point is that phones are useful for research in class and that children must learn to manage social media.
  vague:
    - Phones in school are a complex issue, and you've given a thoughtful and balanced perspective.
- talk:
    - F: What do you want from your career in the next two years?
    - P: I don't want to manage people. Everyone assumes I do. I want to go deep on data engineering.
    - F: What's in the way?
    - P: There's no senior technical grade here, so the only way to get a raise is to become a team lead.
  gives_back:
    - You want depth in data engineering rather than managing people, and the lack of a senior technical grade means that a raise only comes with leading a team.
    - You see yourself as a specialist, not a boss, yet the pay ladder here only rewards going into management.
    - What I'm hearing is that you'd rather go deep on data engineering than manage people.
    - You'd like to grow as an expert and not as a supervisor, and feel pushed the other way because promotion has only one route.
  not_theirs:
    - You should update your CV, ask for a senior technical grade, and consider trying team lead for six months.
    - You're keen to move into sales, you'd like to work abroad, and your confidence in presenting holds you back.
  vague:
    - We talked about your career, your goals and the obstacles in the way.
- talk:
    - F: hey! how was the conference for you?
    - P: talks were ok but the rooms were packed, i sat on the floor twice
    - F: sorry to hear that. and the best bit?
    - P: the hallway chats honestly. met two people i might hire. veggie food ran out both days tho
  gives_back:
    - got it - packed rooms with you on the floor, veggie food running out, and the hallway chats as the highlight since you met two possible hires
    - Overcrowded sessions and too few vegetarian meals let it down, while informal networking paid off with a couple of candidates.
    - sounds like there weren't enough seats or meat-free options, but the conversations between sessions made it worthwhile and may lead to recruits
  not_theirs:
    - You loved the keynote, thought the tickets were good value, and found the wifi too slow in the workshops.
    - Attendees generally rated the talks highly and said that the rooms and food were excellent.
  vague:
    - awesome, thanks for all the feedback on the conference, super helpful for next year!
- talk:
    - F: What happened from your side?
    - P: I came back from leave and my project had been given to someone else. I found out from a calendar invite.
    - F: How did that affect you?
    - P: I felt erased. I don't even need the project back, I want an apology and my name on the report.
  gives_back:
    - You learned from a calendar invite that your project had gone, you felt erased, and what you want is an apology and your name on the report.
    - Being replaced while away, and discovering it by accident, made you feel invisible. Getting the work back matters less than someone saying sorry and giving you credit.
    - You returned to find yourself sidelined without a word, which left you feeling that you didn't count. What would repair it is an admission and recognition of your work.
  not_theirs:
    - Your manager's position is that the project had a deadline during your leave and that the report is a team effort.
    - So you were shouted at in a meeting, you've been signed off with stress, and you want to move departments.
  vague:
    - I hear you, and I want you to know that your feelings are completely valid.
- talk:
    - F: We plan to raise membership fees by ten percent, build a sauna and move to online booking. What do you think?
    - P: I only come for the early swim. The lanes are overcrowded and the showers run cold.
    - F: The sauna would be ready by spring.
    - P: I'd rather you fixed the boiler and opened at half five.
  gives_back:
    - You come for the early swim, the lanes are crowded and the showers cold, and you'd put the boiler and a half five opening ahead of a sauna.
    - For you it's about morning lengths in the pool, with more space, hot water and an earlier start.
    - You'd have us get the basics right for dawn swimmers, meaning room in the water, working heating and longer hours, before adding luxuries.
  not_theirs:
    - So, in summary, fees go up ten percent, we build a sauna by spring, and booking moves online.
  vague:
    - I've captured your views on our plans and will pass them to the committee.
- talk:
    - F: What worries you about AI in hiring?
    - P: That it learns from past hires, who were mostly men. And that rejected candidates can't find out why.
    - F: What safeguard would you want?
    - P: An independent audit every year, and a right to have a human look at your application.
  gives_back:
    - Your worries are bias learned from past hires and unexplained rejections, and your safeguards are a yearly independent audit and human review. Your input will be combined with that of other participants.
    - You fear that historical gender skew gets baked in and that applicants are turned down with no explanation. You'd answer that with outside inspection and an appeal to a person.
    - Two things trouble you, software inheriting old sexism and decisions nobody can question. You'd want regular outside scrutiny and a way to reach a real person.
  not_theirs:
    - Experts argue that AI can make hiring faster and cheaper, and that audits place a burden on small firms.
    - You think that AI will put recruiters out of work, that video interviews are creepy, and that data should be deleted after a month.
  vague:
    - You raised important concerns about AI in hiring and suggested some safeguards.
- talk:
    - F: How did you find the fractions unit?
    - P: Adding them was fine once I drew the pizzas. Dividing makes no sense, I don't get why you flip the second one.
    - F: What would help?
    - P: Going slower, and doing examples on the board before the worksheet.
  gives_back:
    - Drawing pizzas helped with adding, flipping when you divide still makes no sense, and you'd like slower examples on the board first.
    - Pictures made addition click, division is still a mystery, and you want to see some worked through at a gentler pace before trying alone.
    - So sums made sense once you could see them, turning one upside down feels like a trick, and you'd like to watch a few solved before going solo.
  not_theirs:
    - Remember, to divide fractions you flip the second one and multiply. Practise on the worksheet tonight.
    - You said decimals are easier, the homework takes too long, and you want to sit with your friend.
  vague:
    - You worked hard today and told me how the unit went.
- talk:
    - F: How is caring for your father going?
    - P: He wanders at night so I barely sleep. My brother lives abroad and just sends money.
    - F: What would make a difference?
    - P: One weekend off a month. But I feel guilty even looking at respite homes.
  gives_back:
    - Your father's wandering keeps you up, your brother only sends money, and you long for a weekend off though respite makes you feel guilty.
    - You're exhausted from the broken nights and carrying this alone, with family far away. A regular break would help, and wanting one feels like letting your dad down.
    - You're running on no rest because your dad is up and about in the small hours, your sibling's help is only financial, and you're torn about asking for time away.
  not_theirs:
    - Many carers say that they barely sleep and feel guilty about respite, and they find support groups helpful.
    - So your father refuses his medication, the hospital keeps cancelling, and you've had to give up your job.
  vague:
    - Caring for a parent is one of the hardest things anyone can do. Please be kind to yourself.
- talk:
    - F: One thing each to improve the sprint, please.
    - A: Stand-ups run to half an hour. Cap them at ten minutes.
    - B: Pull requests sit for three days before anyone reviews them.
    - C: I'm on call and expected to deliver features in the same week. That has to stop.
  gives_back:
    - Ten-minute stand-ups, faster pull request reviews, and no feature work during on-call.
    - Participant A wants shorter stand-ups, Participant B wants reviews to stop sitting for days, and Participant C wants on-call weeks kept free of features.
    - Thanks, Participant C. So, everyone, the daily meeting drags, code waits too long for review, and support duty clashes with delivery.
    - The team wants briefer morning check-ins, quicker feedback on code, and protection for whoever holds the pager.
  not_theirs:
    - Participant C, your concerns were the half-hour stand-ups and the pull requests that sit for three days.
    - The platform team said in their retro that deployments are flaky and that estimates are always too low.
  vague:
    - Three good suggestions there for improving the sprint. Nice work, team.
- talk:
    - F: How do you get to work?
    - P: The 42 bus, when it turns up. It was cancelled three times last week and I got a written warning for lateness.
    - F: What should change?
    - P: Live times at the stop. And one ticket that works on the train too.
  gives_back:
    - The 42 was cancelled three times and earned you a warning, and you want live times at the stop and one ticket for bus and train.
    - Unreliable service is putting your job at risk. Real-time information and a combined fare are what you'd ask for.
    - So buses that fail to appear have got you in trouble with your employer, and you'd like arrival displays and a fare that covers rail as well.
  not_theirs:
    - You drive because there is no bus nearby, parking costs a fortune, and you'd like a cycle lane.
    - According to the operator, the 42 bus is on time nine days in ten, and live times are coming next year.
  vague:
    - I understand that getting to work by bus matters to you, and your comments have been recorded.
- talk:
    - F: Should the co-op keep a shared fund?
    - P: Yes but small. Once there's real money people start politicking.
    - F: How would you run it?
    - P: Grants under five hundred, decided by three members drawn by lot, and every payment published.
    - F: Anything more?
    - P: No, that's it.
  gives_back:
    - '### Summary

      • A small fund, since real money brings politicking

      • Grants under five hundred

      • Three members drawn by lot decide

      • Every payment published'
    - You favour a modest pot, wary that big sums breed power games, with little awards made by a randomly chosen panel and full transparency.
    - You'd keep a kitty but limit its size to avoid factions, and hand out minor sums through a lottery-picked committee with open books.
  not_theirs:
    - Another member proposed a large fund, run by an elected treasurer, with loans rather than grants.
    - You're against any fund, since the co-op's fees are already too high and volunteers should do the work.
  vague:
    - Would you like to continue exploring the shared fund, or shall I summarize what we have discussed?
- talk:
    - F: What was your stay on the ward like?
    - P: The nurses were kind. But nobody explained my new tablets, and I waited six hours for the pharmacy on the day I left.
    - F: Anything else?
    - P: The lights stayed on all night.
  gives_back:
    - Kind nurses, but no explanation of your tablets, a six-hour wait for the pharmacy, and lights on all night.
    - You felt well cared for by the staff, though you went home unclear about your medication after a very long delay at discharge, and it was too bright to sleep.
    - The care itself was warm, but you were left in the dark about your prescription, held up for most of a day going home, and unable to rest.
  not_theirs:
    - You found the food cold, the doctors rushed, and the visiting hours too short for your family.
    - We will remind the nurses to explain tablets, and I suggest you ring the pharmacy if you have questions.
  vague:
    - You described your stay on the ward, including things that went well and things that didn't.
- talk:
    - F: What is the main thing holding the shop back?
    - P: Cash flow. Wholesale customers pay at ninety days and I have to pay for beans up front.
  gives_back:
    - So cash flow is the squeeze, with wholesale customers paying at ninety days while you pay for beans up front.
    - Money goes out to suppliers three months before it comes in from your trade clients.
    - So the pinch is timing, since you settle with growers at once and cafés take a quarter of a year to settle with you.
  not_theirs:
    - So the rent has doubled and you can't find good baristas for the shop.
    - You could try invoice financing, or offer wholesale customers a discount for paying early.
  vague:
    - So there's one main thing holding the shop back, and we've identified it.
- talk:
    - F: How do you feel about the wind farm?
    - P: I'm for clean energy. It's the access road I mind, it cuts through the marsh where the curlews nest.
    - F: What would make it acceptable?
    - P: Use the old quarry track. And the village should get cheaper electricity out of it.
  gives_back:
    - You support clean energy but not a road through the curlews' marsh. You'd use the quarry track, and want cheaper electricity for the village.
    - The turbines aren't your objection, the harm to nesting birds is. Rerouting construction traffic and lowering local bills would settle it for you.
    - You welcome renewables, and object only to damaging wetland wildlife. An existing route and a share of the benefit for residents would answer that.
  not_theirs:
    - You think that the turbines will spoil the view, lower house prices and keep you awake with their noise.
    - Your neighbours mostly talked about jobs, and the developer says that the wind farm will power nine thousand homes.
  vague:
    - It's clear that you care deeply about the wind farm and about this community.
- talk:
    - F: How is remote work going?
    - P: I get twice as much done at home. But the juniors aren't learning, they never overhear anything.
    - F: What would you propose?
    - P: Everyone in on the same two days, rather than three random ones in an empty office.
  gives_back:
    - You get more done at home, you worry that juniors aren't learning, and you propose the same two days for everyone.
    - Your own output is higher away from the office, but newer colleagues miss out on picking things up, so you'd coordinate attendance.
    - You're far more productive in your own space, yet fear that early-career staff lose the chance to absorb things, so you favour fixed shared days.
  not_theirs:
    - Leadership wants everyone in the office four days a week, because they believe that it helps the juniors.
    - So you feel lonely at home, your back hurts from the kitchen chair, and you'd like an allowance for equipment.
  vague:
    - You have mixed feelings about remote work and a proposal for how to improve things.
- talk:
    - F: What would you each like for the children's holidays?
    - A: I want them for Christmas Eve, because my parents fly in. And I need dates fixed by October to book leave.
    - B: I want two unbroken weeks in summer to take them camping. And handovers at school, not on the doorstep.
  gives_back:
    - Participant A, Christmas Eve matters because of your parents, and you need dates by October. Participant B, you want two weeks for camping and handovers at school.
    - Between you, we have Christmas Eve and dates fixed by October on one side, and a summer fortnight and school handovers on the other.
    - One of you is asking for the festive night with the grandparents and early certainty, and the other for a long trip under canvas and neutral exchanges.
  not_theirs:
    - So, Participant B, you want Christmas Eve because your parents fly in, and the dates fixed by October.
    - So you want Christmas Eve because your parents fly in, and you need the dates fixed by October to book leave.
  vague:
    - You have both been very constructive about the holidays, and clearly want the best for the children.
- talk:
    - F: Why did you stop volunteering?
    - P: I signed up to cook and got put on spreadsheets. Nobody ever said thanks either.
    - F: Would you come back?
    - P: If I could be in the kitchen on Thursdays, yes.
  gives_back:
    - You signed up to cook but got spreadsheets and no thanks, and you'd come back for Thursdays in the kitchen.
    - You were given admin instead of the hands-on role you wanted and felt unappreciated, but one day a week preparing food would bring you back.
    - You came to make meals, ended up doing paperwork, and felt taken for granted. The right role once a week would tempt you to return.
  not_theirs:
    - You stopped because you moved house and the travel got too expensive, though you miss the other volunteers.
    - People usually leave because they run short of time, and our coordinator feels that the kitchen is well staffed.
  vague:
    - You explained why you stopped volunteering and what it would take for you to come back.
- talk:
    - F: Research shows that exercise, a regular bedtime and less caffeine all lower anxiety. Have you tried those?
    - P: Sort of. It's really the presentations. My voice shakes and I go blank when the director is in the room.
    - F: Breathing exercises and a meditation app can be very effective.
    - P: It helped when I rehearsed with a colleague first.
  gives_back:
    - It's presentations in front of the director where your voice shakes and you go blank, and rehearsing with a colleague has helped.
    - Speaking before senior people is the trigger, and a practice run with someone you work with steadies you.
    - So the nerves are specific to public speaking with the boss watching, and a dry run beforehand takes the edge off.
  not_theirs:
    - To summarize, exercise, a regular bedtime and less caffeine lower anxiety, and breathing exercises and a meditation app are effective.
    - So you're going to exercise, keep a regular bedtime, cut the caffeine and use a meditation app.
  vague: []
- talk:
    - F: What did you think of the course?
    - P: Week three on regression went far too fast. The forum was dead, my question sat unanswered for ten days.
    - F: And what worked?
    - P: Using real housing data for the final project. I showed it at an interview.
  gives_back:
    - I appreciate your honesty. Regression in week three was too fast, the forum left you unanswered for ten days, and the housing data project helped at an interview. We'll share this with the instructors next week.
    - The statistics section was rushed and help was slow to come, while the practical assignment gave you something to show employers.
    - One module outpaced you and nobody responded when you asked for support, but the capstone was authentic enough to impress a recruiter.
  not_theirs:
    - You thought that the videos were well made, the quizzes were too easy and the certificate was overpriced.
    - Previous students praised the forum and said that week three on regression was their favourite.
  vague:
    - I've noted what you liked and disliked about the course, along with all your specific points.
- talk:
    - F: What is it like renting here?
    - P: There's black mould in my son's bedroom. I've reported it four times and they just paint over it.
    - F: What stops you pushing harder?
    - P: I'm scared they won't renew the lease.
  gives_back:
    - You've reported the mould in your son's room four times, they only paint over it, and fear for your lease stops you pushing.
    - The damp where your child sleeps keeps being covered up rather than repaired, and you hold back because you could lose your home.
    - Your little boy is sleeping with fungus on the walls, repeated complaints bring only cosmetic fixes, and fear of eviction keeps you quiet.
  not_theirs:
    - The landlord told us that the mould comes from drying clothes indoors and that the bedroom was painted in May.
    - You need to photograph the mould, write to the council and get advice about your lease.
    - So your rent went up twice this year, the lift is always broken, and the neighbours are noisy.
  vague:
    - Thank you for trusting me with your experience of renting here. It really matters.
- talk:
    - F: What does justice mean to you, after our discussion?
    - P: I began by saying it's obeying the law, but the segregation example broke that. Now I think it's treating like cases alike.
    - F: Are you satisfied with that?
    - P: Not quite, because who decides which cases are alike?
  gives_back:
    - You moved from obeying the law to treating like cases alike, because of the segregation example, and you're left wondering who decides what is alike.
    - Unjust laws made you give up your first definition in favour of equal treatment, with a remaining doubt about who judges sameness.
    - You no longer equate justice with legality, having seen that rules can be racist. You now favour consistency, though you doubt who should be the judge of it.
  not_theirs:
    - Plato held that justice is harmony in the soul, and Rawls that it is what we would choose behind a veil of ignorance.
  vague:
    - Your thinking about justice has developed a great deal, and you asked good questions.
- talk:
    - F: Which features matter most in the new booking system?
    - P: Text reminders, because a fifth of our patients don't show. And it must work for receptionists who aren't techy.
    - F: And least?
    - P: Video calls. We tried them and nobody used them.
  gives_back:
    - Text reminders to cut no-shows and simplicity for receptionists come first, and video calls come last.
    - Top of your list are nudges by SMS so fewer people miss appointments, and ease of use at the front desk. Remote consultations you can do without.
    - You care most about cutting missed appointments with a message and about being simple for front-desk staff, and least about seeing patients on screen.
  not_theirs:
    - Your priorities are online payments, a calendar for the doctors and reports for the practice manager.
    - The other clinics all put video calls first and were not interested in text reminders.
  vague:
    - You've ranked the features of the booking system from most to least important.
